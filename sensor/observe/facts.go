package observe

import (
	"slices"

	"footfall/core/state/settle"
	"footfall/sensor/live"
	"footfall/sensor/verdict"
)

// facts is what has been learnt of a fire. It is stored, so that the next document can go on from it.
type facts struct {
	start    live.Start
	baseline settle.Baseline
	// stateHeld says that the state's part of the check held before the gesture.
	stateHeld bool
	// document is the one that is being watched, from the mark since. lastTick is that of its latest signal that mattered.
	document        string
	since, lastTick int

	requests        []request
	dialogs         []dialog
	tabs, downloads []string
	// form stands for the one that was submitted.
	form string
	// These say what kinds of message showed when it was. The like of them on the next page may be no news.
	errorStood, successStood bool

	// unwatched says that some of what followed the gesture was not seen.
	unwatched bool
	// restarted says that the session was, while the fire was open. The store may have missed a write.
	restarted bool
	// arrived says that another document is showing, and left that it is no answer to the fire.
	arrived, left bool
	// overtaken says that there has been a later gesture.
	overtaken                         bool
	dialogOpen, dismissed, tabBlocked bool
	undoShowing, undoSeen             bool
	// responded says that the page had changed while that could only be the fire's doing.
	responded bool
	// heldAt is the tick of the target with which the check last held, though that may have gone since.
	heldAt int
	// heldWithUndo says that the check held on a message while Undo was on offer.
	heldWithUndo bool
	// confirmed says that the fire was called performed on its check.
	confirmed bool
	// objected says that the app has shown an error since the last write began or ended, and heldAnyway that the check held then.
	objected, heldAnyway bool
	settledAt            float64
}

type request struct {
	verdict.Request
	id                            int
	method, host, path, operation string
	// ledTo is the path that a redirect led to.
	ledTo             string
	sentTick, endTick int
	// late says that it started after the fire had settled, and afterLoad that a later document made it.
	late, afterLoad bool
	routineFails    bool

	// These are for the load of a document. direct says that the gesture itself asked for it.
	load, revisit, redirected, direct bool
	// at is when it began, and goneAt when the old document went, if that is known.
	at, goneAt float64
	// early is set if it was sent before the fire was known of.
	early bool
}

type dialog struct {
	kind, text string
	dismissed  bool
	tick       int
}

func (r *request) isOwnWrite() bool { return r.Write && r.Share == verdict.Own }

func (r *request) isLike(other *request) bool {
	return r.method == other.method && r.host == other.host && r.path == other.path && r.operation == other.operation
}

func (f *facts) hasOwnWrite() bool {
	return slices.ContainsFunc(f.requests, func(r request) bool { return r.isOwnWrite() })
}

func (f *facts) awaitsOwnWrite() bool {
	return f.anyOwnWrite(func(r request) bool { return r.End == verdict.Open })
}

func (f *facts) hasOwnAnswer() bool {
	return f.anyOwnWrite(func(r request) bool { return r.End == verdict.Answered })
}

func (f *facts) wroteLate() bool { return f.anyOwnWrite(func(r request) bool { return r.late }) }

func (f *facts) anyOwnWrite(is func(request) bool) bool {
	return slices.ContainsFunc(f.requests, func(r request) bool { return r.isOwnWrite() && is(r) })
}

func (f *facts) mayHaveWritten() bool {
	return slices.ContainsFunc(f.requests, func(r request) bool { return r.Write && r.Share != verdict.Background })
}

// answerTick is when the server last answered a write of the fire's, or else the mark.
func (f *facts) answerTick() int {
	tick := f.since
	for _, r := range f.requests {
		if r.isOwnWrite() {
			tick = max(tick, r.endTick)
		}
	}
	return tick
}
