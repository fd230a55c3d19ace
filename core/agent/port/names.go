package port

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
)

// Naming is a way to name tools.
type Naming uint8

// The namings.
const (
	// Dotted gives "<graph>.<tool>", escaped if it has anything that MCP forbids.
	Dotted Naming = iota
	// Portable gives "<graph>_<tool>", which every provider of models accepts.
	Portable
	// Bare gives the tool's own name, for a relay, where an argument picks the app.
	Bare
)

const (
	escapedPrefix   = "_enc_"
	longestPortable = 64
)

type namer struct {
	naming  Naming
	graphID string
	taken   []string
}

func (n *namer) builtIn(tool string) string {
	switch n.naming {
	case Dotted:
		return escape(n.graphID + "." + tool)
	case Portable:
		return portable(n.graphID, LongestPlainID) + "_" + tool
	default:
		return tool
	}
}

func (n *namer) journey(id string) string {
	if n.naming == Dotted {
		return escape(n.graphID + "." + journeyTool + "." + id)
	}
	name := portable(n.builtIn(journeyTool)+"_"+id, longestPortable)
	for slices.Contains(n.taken, name) {
		name = marked(name, name+id, longestPortable)
	}
	n.taken = append(n.taken, name)
	return name
}

func isAlphanumeric(unit uint16) bool {
	return unit >= '0' && unit <= '9' || unit >= 'a' && unit <= 'z' || unit >= 'A' && unit <= 'Z'
}

// escape leaves a name alone if MCP allows it. Distinct names stay distinct.
func escape(name string) string {
	escaped, needed := []byte(escapedPrefix), strings.HasPrefix(name, escapedPrefix)
	for _, unit := range text.AppendUnits(nil, name) {
		switch {
		case isAlphanumeric(unit) || unit == '.' || unit == '-':
			escaped = append(escaped, byte(unit))
		case unit == '_':
			escaped = append(escaped, "__"...)
		default:
			escaped, needed = append(escaped, "_u"+strconv.FormatUint(0x10000+uint64(unit), 16)[1:]...), true
		}
	}
	if !needed {
		return name
	}
	return string(escaped)
}

// portable turns what providers forbid into underscores. If that or the limit loses more than punctuation, it adds a hash.
func portable(name string, limit int) string {
	var plain []byte
	lost := false
	for _, unit := range text.AppendUnits(nil, name) {
		if !isAlphanumeric(unit) && unit != '-' {
			lost, unit = lost || unit > 0x7F, '_'
		}
		plain = append(plain, byte(unit))
	}
	if lost || len(plain) > limit {
		return marked(string(plain), name, limit)
	}
	return string(plain)
}

func marked(name, hashed string, limit int) string {
	mark := "_" + strconv.FormatUint(uint64(text.Digest(hashed)), 36)
	return name[:min(len(name), limit-len(mark))] + mark
}
