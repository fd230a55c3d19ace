package decode

import (
	"strings"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/value"
)

// Kind is what is wrong with a field.
type Kind uint8

// The kinds of fault. A required key that is missing has the WrongType.
const (
	WrongType Kind = iota
	UnknownValue
	UnknownKey
	Misplaced
)

// Fault is one field that departs from its shape.
type Fault struct {
	Kind Kind
	// Path leads to the field, as in "binding.actuation" or "writes[1]".
	Path string
	// Owner is what the field belongs to, where the reader has said.
	Owner Owner
	// Near is the known key of which an unknown one is a likely misspelling, or "".
	Near string
	// Fatal is set if the whole input must be refused. Any other fault is a warning.
	Fatal bool
	// Problem continues a sentence that starts with the field's name.
	Problem string
}

// Owner is an action, a node, a journey or an option. The zero Owner is the whole input.
type Owner struct {
	// Kind is "action", "node", "journey" or "option".
	Kind, ID string
}

// Key returns the first key of the path.
func (f Fault) Key() string {
	if end := strings.IndexAny(f.Path, ".["); end >= 0 {
		return f.Path[:end]
	}
	return f.Path
}

// Sentence names the field and says what is wrong with it.
func (f Fault) Sentence() string {
	if strings.HasSuffix(f.Problem, "?") {
		return text.Quote(f.Path) + " " + f.Problem
	}
	return text.Quote(f.Path) + " " + f.Problem + "."
}

// Options checks an object of options, which may be absent. The error is a TypeError for the first fatal fault.
func (s *Shape) Options(authored value.Value) (faults []Fault, err error) {
	faults = s.Check(authored)
	for i, fault := range faults {
		faults[i].Owner = Owner{"option", fault.Key()}
		if fault.Fatal && err == nil {
			err = value.TypeError(host.Prefix + "the option " + fault.Sentence())
		}
	}
	return faults, err
}

// Warnings words the faults of some options that are not fatal.
func Warnings(faults []Fault) (warnings []string) {
	for _, fault := range faults {
		if !fault.Fatal {
			warnings = append(warnings, "the option "+fault.Sentence())
		}
	}
	return warnings
}
