package session

import (
	"slices"
	"strconv"

	"footfall/core/store/codec"
	"footfall/core/value"
)

// The oldest are forgotten past these. A call that is forgotten sends no further step, and a client is shown the page again.
const (
	mostCalls   = 16
	mostClients = 8
)

// CallProgress is what must outlive the page of a tool call that fires. It holds no input.
type CallProgress struct {
	ID, Client string
	// Steps is how many the call has. Begun counts those that may have been sent, and Fires has the ids of those that were.
	Steps, Begun int
	Fires        []string
	// Owed is set while the client may not have had the outcome.
	Owed bool
}

type clientView struct {
	client  string
	digests []string
}

// callers is what the session keeps for the agents that call from outside the page.
type callers struct {
	calls []CallProgress
	views []clientView
	// newest is how many calls had been made when one was last kept.
	newest int
	// unmapped has the person's latest gestures beyond the map.
	unmapped   []string
	gatedLinks []GatedLink
	runs       []RoutineRun
}

func (k *callers) columns(c *codec.Row) {
	codec.Rows(c, &k.calls, func(call *CallProgress, c *codec.Row) {
		c.Text(&call.ID)
		c.Text(&call.Client)
		c.Int(&call.Steps)
		c.Int(&call.Begun)
		c.Texts(&call.Fires)
		c.Flag(&call.Owed)
	})
	codec.Rows(c, &k.views, func(view *clientView, c *codec.Row) {
		c.Text(&view.client)
		c.Texts(&view.digests)
	})
	c.Int(&k.newest)
	c.Texts(&k.unmapped)
	codec.Rows(c, &k.gatedLinks, func(link *GatedLink, c *codec.Row) {
		c.Text(&link.ActionID)
		c.Text(&link.Address)
	})
	codec.Rows(c, &k.runs, (*RoutineRun).columns)
}

// NewCallID names a call. The time sets it apart from those of a session that was not stored.
func (s *Session) NewCallID() string {
	s.keepUp()
	s.callsMade = max(s.callsMade, s.callers.newest) + 1
	return strconv.FormatInt(int64(s.host.Now()), 36) + "-" + strconv.Itoa(s.callsMade)
}

// Calls returns the calls that are kept, oldest first.
func (s *Session) Calls() []CallProgress {
	s.keepUp()
	return slices.Clone(s.callers.calls)
}

// KeepCall stores a call's progress. One of a single step is forgotten once nothing is owed for it.
func (s *Session) KeepCall(call CallProgress) {
	calls := slices.DeleteFunc(s.callers.calls, func(kept CallProgress) bool { return kept.ID == call.ID })
	if call.Owed || call.Steps > 1 {
		calls = append(calls, call)
	}
	s.callers.newest = max(s.callers.newest, s.callsMade)
	s.callers.calls = calls[max(len(calls)-mostCalls, 0):]
	s.journal.TouchCounters()
}

// StoreIsOutdated reports whether the store holds an earlier form of the session, and has failed to take the present one.
func (s *Session) StoreIsOutdated() bool { return s.journal.FailingSince(0) }

// ShownTo returns the digests of what a client was last shown of the page, or nil.
func (s *Session) ShownTo(client string) []string {
	for _, view := range s.callers.views {
		if view.client == client {
			return view.digests
		}
	}
	return nil
}

// NoteShown replaces them.
func (s *Session) NoteShown(client string, digests []string) {
	if slices.Equal(s.ShownTo(client), digests) {
		return
	}
	views := slices.DeleteFunc(s.callers.views, func(view clientView) bool { return view.client == client })
	views = append(views, clientView{client, digests})
	s.callers.views = views[max(len(views)-mostClients, 0):]
	s.journal.TouchCounters()
}

// NoteDialog says that a native dialog is about to block the page.
func (s *Session) NoteDialog(kind, text string) {
	s.Events.Dialog.emit(value.Object(value.F("kind", value.String(kind)), value.F("text", value.String(text))))
}
