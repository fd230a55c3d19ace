// Package summary puts a session into words for a model.
//
// A summary holds only our own wording and names that the app declared. State values, payloads, labels,
// errors, addresses and names that a caller made up never reach one, because any of them could read as an instruction.
package summary

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/world"
)

// DefaultMost is how many entries of history are shown unless the caller says.
const DefaultMost = 20

// bullet starts each entry of history, and no other line.
const bullet = "- "

// Window is the part of history to show.
type Window struct {
	// Since is the first version, or nil for the whole session.
	Since *float64
	// Most caps the entries. The newest are kept.
	Most int
}

func (w Window) firstVersion() int {
	if w.Since == nil {
		return 0
	}
	return world.FirstVersionFrom(*w.Since)
}

func newest[T any](rows []T, most int) []T { return rows[len(rows)-min(len(rows), max(most, 0)):] }

func oldest[T any](rows []T, most int) []T { return rows[:min(len(rows), max(most, 0))] }

// sheet is a summary being written.
type sheet struct {
	strings.Builder
	Window
	session *session.Session
	world   *world.World
}

func newSheet(s *session.Session, window Window) *sheet {
	h := &sheet{Window: window, session: s, world: s.World()}
	h.Grow(512)
	return h
}

// line starts a line, and add goes on with it.
func (h *sheet) line(parts ...string) {
	if h.Len() > 0 {
		h.WriteByte('\n')
	}
	h.add(parts...)
}

func (h *sheet) add(parts ...string) {
	for _, part := range parts {
		h.WriteString(part)
	}
}

func (h *sheet) heading(title string) {
	h.line(title, " up to version ", strconv.Itoa(h.world.Version))
	if h.Since != nil {
		h.add(", since version ", text.FromNumber(*h.Since))
	}
	h.add(":")
}

func (h *sheet) leftOut(count int, what string) {
	if count > 0 {
		h.line("(", what, " not shown: ", strconv.Itoa(count), ")")
	}
}

func (h *sheet) lookingAt() {
	if path := h.session.Surface().LookingAt(); path != "" {
		h.line("Looking at: ", oneLine(path))
	}
}

// page hides what a router reported, unless that is a page of the graph.
func (h *sheet) page(id string) string {
	if !h.session.Graph().Pages.Has(id) {
		return "(an undeclared page)"
	}
	return oneLine(id)
}

// action hides a name unless it is declared now or was when its row captured does.
func (h *sheet) action(id, does string) string {
	if does == "" && h.session.Surface().Actions.Get(id) == nil {
		return "(an undeclared action)"
	}
	return oneLine(id)
}

func (h *sheet) actionsOf(fires []*settle.Fire) string {
	names := make([]string, len(fires))
	for i, f := range fires {
		names[i] = oneLine(f.Action.ID)
	}
	return strings.Join(names, ", ")
}

func principal(p world.Principal) string {
	if !p.Valid() {
		return string(world.Unknown)
	}
	return string(p)
}

var stimuli = []world.Stimulus{world.Navigation, world.Timeout, world.Push, world.StructureSwap}

func stimulus(kind world.Stimulus) string {
	if !slices.Contains(stimuli, kind) {
		return string(world.UnknownStimulus)
	}
	return string(kind)
}

// oneLine keeps the app's own text from starting a line of its own.
func oneLine(s string) string {
	for i := range len(s) {
		if s[i] < ' ' || s[i] == 0xE2 { // The line and paragraph separators start with that byte.
			return text.StripControls(text.Squash(s))
		}
	}
	return s
}

func isServed(served []*graph.Action, id string) bool {
	return slices.ContainsFunc(served, func(a *graph.Action) bool { return a.ID == id })
}
