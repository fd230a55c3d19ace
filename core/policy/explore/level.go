// Package explore says how far an agent may go beyond the map, and what it needs a person's yes for there.
package explore

import (
	"slices"

	"footfall/core/input/decode"
	"footfall/core/value"
)

// Level is the setting explore. Each allows more than the one before.
type Level uint8

// The levels.
const (
	Off Level = iota
	// Read lets an agent read the page.
	Read
	// Ask also lets it use the page, with a person's yes for whatever might change something.
	Ask
	// Free asks only where a declared action does.
	Free
)

var levelNames = []string{"off", "read", "ask", "free"}

// LevelShape describes the option.
var LevelShape = decode.Word(levelNames...)

// ReadLevel takes whatever names no level for Off.
func ReadLevel(authored value.Value) Level {
	return Level(max(slices.IndexFunc(levelNames, authored.Is), 0))
}

func (l Level) String() string { return levelNames[l] }
