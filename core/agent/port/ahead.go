package port

import (
	"footfall/core/graph"
	"footfall/core/policy/explore"
)

// LongestPlainID is the longest id of ASCII characters that begins a portable name with no hash.
const LongestPlainID = longestPortable - len("_"+didItWorkTool)

// topicsAhead is all that could come up in a session that does not exist yet.
// It describes a gated port. A port that is not gated says so in its results.
func topicsAhead(level explore.Level) topic {
	if level == explore.Off {
		return ^(ungatedPort | exploring)
	}
	return ^ungatedPort
}

// ToolsAhead describes the tools that a page lists over WebMCP before it has loaded the core. Their names lack the map's id.
func ToolsAhead(level explore.Level) []HintedTool {
	return hinted(newToolSet(&graph.Graph{}, Options{}.remote(Portable), topicsAhead(level)).tools, true)
}
