package surface

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/input"
	"footfall/core/value"
)

// readers holds the app's functions that say what a control holds now.
type readers struct {
	// declared stacks readers from DeclareHolds. The last outranks all others.
	declared map[string][]*value.Value
	mounted  map[string]mountedReader
}

type mountedReader struct {
	group string
	read  value.Value
}

// file returns a warning if the reader replaces another group's.
func (r *readers) file(group, actionID string, read value.Value) (warning string) {
	if r.mounted == nil {
		r.mounted = map[string]mountedReader{}
	}
	old, replaced := r.mounted[actionID]
	r.mounted[actionID] = mountedReader{group, read.Retain()}
	old.read.Release()
	if replaced && old.group != group {
		return "the holds reader of " + text.Quote(actionID) + " from " + text.Quote(old.group) + " is replaced by one from " + text.Quote(group) + "."
	}
	return ""
}

func (r *readers) removeGroup(group string) {
	for actionID, reader := range r.mounted {
		if reader.group == group {
			reader.read.Release()
			delete(r.mounted, actionID)
		}
	}
}

func (r *readers) any() bool { return len(r.declared) > 0 || len(r.mounted) > 0 }

func (r *readers) current(actionID string) value.Value {
	if stack := r.declared[actionID]; len(stack) > 0 {
		return *stack[len(stack)-1]
	}
	return r.mounted[actionID].read
}

// DeclareHolds adds a reader for an action. Its release removes that reader alone, and can be called more than once.
func (s *Surface) DeclareHolds(actionID string, read value.Value) (release func()) {
	r, entry := &s.readers, new(read.Retain())
	if r.declared == nil {
		r.declared = map[string][]*value.Value{}
	}
	r.declared[actionID] = append(r.declared[actionID], entry)
	return func() {
		if at := slices.Index(r.declared[actionID], entry); at >= 0 {
			r.declared[actionID] = slices.Delete(r.declared[actionID], at, at+1)
			read.Release()
		}
	}
}

// Holds asks what an action's control holds now. The answer is bounded and masked, or undefined if there is none to serve.
func (s *Surface) Holds(action *graph.Action) value.Value {
	read := s.readers.current(action.ID)
	if !read.Given() || action.Input.Form == input.None {
		return value.Undefined
	}
	withhold := func(topic, why string) value.Value {
		s.env.Warn.Once(topic, action.ID, "what "+text.Quote(action.ID)+" holds is not served: "+why)
		return value.Undefined
	}
	if len(action.Nodes) > 0 && action.Nodes[0].Repeats {
		return withhold("holds repeats", "one row stands for all the cards of a repeating container. Remove its reader.")
	}
	answer, err := read.Call()
	var bounded value.Value
	if err == nil {
		bounded, err = value.Bound(answer)
	}
	if err != nil {
		return withhold("holds threw", "its reader threw "+err.Error())
	}
	if answer.IsObject() && !answer.IsPlainObject() && len(bounded.Keys()) == 0 {
		return withhold("holds opaque", "its reader returned an object such as a Map or Date, which would look empty. Return plain data.")
	}
	masked, _ := s.env.PayloadMask.Apply(bounded)
	return masked
}

// BlockedBecause returns the app's reason why an action is off, or nil if it gives none.
func (s *Surface) BlockedBecause(action *graph.Action) *graph.Block {
	answer := action.BlockedBecause
	var err error
	if answer.IsFunction() {
		answer, err = answer.Call()
	}
	if err == nil && !answer.Given() {
		return nil
	}
	var block graph.Block
	if err == nil {
		block, err = graph.ReadBlock(answer)
	}
	if err != nil {
		s.env.Warn.Once("blockedBecause", action.ID, "the blockedBecause function of "+text.Quote(action.ID)+
			" must return {says, clearedBy} or undefined, so no reason is served. It failed with: "+err.Error())
		return nil
	}
	return &block
}

// HasHolds reports whether anything has been declared to read what an action's control holds.
func (s *Surface) HasHolds(action *graph.Action) bool {
	return s.readers.any() && s.readers.current(action.ID).Given()
}
