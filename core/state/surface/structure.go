package surface

import (
	"slices"
	"strconv"
	"strings"
)

// part names one thing that a plan could depend on.
type part struct {
	sort partSort
	name string
}

type partSort byte

const (
	bindingPart  partSort = 'b'
	presencePart partSort = 'p'
	signalPart   partSort = 's'
	declaredPart partSort = 'd'
	pagePart     partSort = 'l'
)

// structure is the served structure as a table from part to setting, where "" is absence.
// It notes each part's first change, so comparing with last time costs only what has changed.
// A nil structure tracks nothing.
type structure struct {
	settings map[part]string
	before   map[part]string
	// printed caches fingerprint until something changes.
	printed  string
	revision int
}

func (s *structure) set(sort partSort, name, setting string) {
	p := part{sort, name}
	if s == nil || s.settings[p] == setting {
		return
	}
	s.revision++
	if s.settings == nil {
		s.settings, s.before = map[part]string{}, map[part]string{}
	}
	if _, noted := s.before[p]; !noted {
		s.before[p] = s.settings[p]
	}
	s.printed = ""
	if setting == "" {
		delete(s.settings, p)
	} else {
		s.settings[p] = setting
	}
}

// takeChange reports whether anything differs from the last time it was asked.
func (s *structure) takeChange() (changed bool) {
	for p, setting := range s.before {
		changed = changed || s.settings[p] != setting
	}
	clear(s.before)
	return changed
}

// fingerprint is the same for two structures only if they are. Lengths keep names from running together.
func (s *structure) fingerprint() string {
	if s.printed == "" {
		parts := make([]string, 0, len(s.settings))
		for p, setting := range s.settings {
			parts = append(parts, string(p.sort)+strconv.Itoa(len(p.name))+":"+p.name+strconv.Itoa(len(setting))+":"+setting)
		}
		slices.Sort(parts)
		s.printed = strings.Join(parts, "")
	}
	return s.printed
}

func presentIf(present bool) string {
	if present {
		return "present"
	}
	return ""
}
