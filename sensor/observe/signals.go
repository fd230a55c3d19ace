package observe

import (
	"slices"

	"footfall/core/base/route"
	"footfall/core/graph"
	"footfall/core/world"
	"footfall/sensor/protocol"
	"footfall/sensor/verdict"
)

const (
	// Past this many requests, a fire's reads are no longer told apart.
	mostRequests = 100
	mostListed   = 5
)

// hear takes a signal, and reports whether it was a request of the fire's own.
func (f *fire) hear(h *heard) (own bool) {
	if h.Tick <= f.since {
		return false
	}
	matters := false
	switch h.Kind {
	case protocol.Acted:
		// A person's own press may be heard just after its mark.
		if f.watch.Driven || h.Tick > f.since+1 {
			f.overtake()
			f.keep()
		}
	case protocol.Sent:
		matters, own = f.sent(h)
	case protocol.Answered:
		matters = f.answered(h)
	case protocol.Loading:
		matters = f.loading(h)
	case protocol.Gone:
		if load := f.openLoad(); load != nil {
			load.goneAt = h.At
			f.keep()
		}
	case protocol.Stayed:
		matters = f.stayed(h)
	default:
		matters = f.noticed(h)
	}
	if matters && !f.ended {
		f.lastTick = h.Tick
		f.keep()
		f.restartClock()
	}
	return own
}

func (f *fire) sent(h *heard) (matters, own bool) {
	r := request{id: h.ID, method: h.Method, host: h.Host, path: h.Path, operation: h.Operation, sentTick: h.Tick}
	r.Write, r.afterLoad, r.routineFails = h.MayWrite() || f.followsWritingLink(&r), f.arrived, h.routineFails
	if h.Via == protocol.Socket {
		r.End = verdict.Unanswerable
	}
	share, counts := f.shareOf(&r, h)
	if !counts {
		return false, false
	}
	r.Share = share
	if share == verdict.Background && slices.ContainsFunc(f.requests, func(other request) bool { return other.isLike(&r) && other.Share == share }) {
		return false, false
	}
	if len(f.requests) >= mostRequests {
		f.unwatched = true
		return false, false
	}
	r.late = f.settled() && !f.named(&r) && !f.retries(&r)
	f.add(r)
	return share != verdict.Background, share == verdict.Own
}

func (f *fire) add(r request) {
	f.requests = append(f.requests, r)
	f.objected = f.objected && (!r.isOwnWrite() || r.late)
	if r.Write && r.Share != verdict.Background {
		f.noteWrite()
	}
}

// shareOpenWrites is for a gesture that left no mark. Any write of a gesture's that is still out may be its own.
func (f *fire) shareOpenWrites() {
	for _, h := range f.observer.recent {
		switch {
		case h.Kind == protocol.Sent && h.InGesture && h.MayWrite() && h.Via != protocol.Socket:
			r := request{id: h.ID, method: h.Method, host: h.Host, path: h.Path, operation: h.Operation, sentTick: h.Tick, early: true}
			r.Write, r.Share = true, verdict.Shared
			f.add(r)
		case h.Kind == protocol.Answered:
			f.requests = slices.DeleteFunc(f.requests, func(r request) bool { return r.id == h.ID })
		}
	}
}

// shareOf says whose a request is. One that does not count is surely not the fire's.
func (f *fire) shareOf(r *request, h *heard) (share verdict.Share, counts bool) {
	namesItsWrite := f.watch.Action.Request != nil
	// An app with an Undo sends the write that it has held back at the next gesture.
	overtaken := f.overtaken && !f.undoShowing
	mayBeLateWrite := r.Write && !f.hasOwnWrite() && !h.routine && !h.foreign && !namesItsWrite && h.Via != protocol.Unseen
	switch {
	case f.left || overtaken && h.InGesture:
		return 0, false
	case f.named(r):
		r.Write = true
		return verdict.Own, !f.overtaken || !f.hasOwnWrite()
	case f.retries(r) && !f.overtaken:
		return verdict.Own, true
	case f.settled() && !mayBeLateWrite:
		return 0, false
	case h.routine || h.Via == protocol.Unseen || r.Write && (f.arrived || namesItsWrite):
		return verdict.Background, true
	case h.foreign:
		return verdict.Foreign, true
	case overtaken:
		return verdict.Shared, !f.hasOwnWrite()
	case r.Write && f.couldBeAnEarlierFires(h), f.overtaken && f.anyLater(func(later *fire) bool { return !later.settled() }):
		return verdict.Shared, true
	}
	return verdict.Own, true
}

// couldBeAnEarlierFires reports whether one that is open has yet to send its write, which this may be.
func (f *fire) couldBeAnEarlierFires(h *heard) bool {
	return slices.ContainsFunc(f.observer.fires, func(other *fire) bool {
		isEarlier := other.listening && other.start.Mark < f.start.Mark
		return isEarlier && !other.settled() && !other.hasOwnWrite() && (other.undoShowing || !h.InGesture)
	})
}

// anyLater looks among the fires whose gestures came after this one's.
func (f *fire) anyLater(is func(*fire) bool) bool {
	return slices.ContainsFunc(f.observer.fires, func(other *fire) bool { return other.listening && other.since > f.since && is(other) })
}

// named reports whether a request is the one that the action names as its write.
func (f *fire) named(r *request) bool {
	named := f.watch.Action.Request
	return named != nil && named.Method == r.method && route.Parse(named.Path).Fits(route.Segments(r.path))
}

// followsWritingLink reports whether a request is for the address of a clicked link that names a change.
func (f *fire) followsWritingLink(r *request) bool {
	return r.path != "" && r.path == f.watch.Action.Control.WritingPath && r.host == ""
}

// retries reports whether a request repeats a write of the fire's that was turned down or failed.
func (f *fire) retries(r *request) bool {
	return slices.ContainsFunc(f.requests, func(earlier request) bool {
		return earlier.isOwnWrite() && (earlier.Refused() || earlier.Failed()) && earlier.isLike(r)
	})
}

func (f *fire) answered(h *heard) bool {
	at := slices.IndexFunc(f.requests, func(r request) bool { return r.id == h.ID && r.End == verdict.Open && !r.load })
	if at < 0 {
		return false
	}
	r := &f.requests[at]
	if h.Errors == protocol.Unread {
		r.Status, r.ledTo = h.Status, h.Path
		f.keep()
		return false
	}
	r.End, r.Status, r.Errors, r.endTick, r.ledTo = verdict.Answered, h.Status, h.Errors, h.Tick, h.Path
	f.objected = f.objected && (!r.isOwnWrite() || r.late)
	// An app may send its writes and its routine requests to one address. A failure that is not routine is then worth a doubt.
	if r.Share == verdict.Background && r.Write && !r.routineFails && !r.afterLoad && f.watch.Action.Request == nil && (r.Refused() || r.Failed()) {
		r.Share = verdict.Shared
	}
	// Another site that turns a write down in JSON may be the app's only server.
	if r.Share == verdict.Foreign && r.Write && h.Data && h.Status >= 400 {
		r.Share = verdict.Shared
	}
	return r.Share != verdict.Background
}

func (f *fire) openLoad() *request {
	if at := slices.IndexFunc(f.requests, func(r request) bool { return r.load && r.End == verdict.Open }); at >= 0 {
		return &f.requests[at]
	}
	return nil
}

// loading takes a load for the fire's own unless something else explains it.
func (f *fire) loading(h *heard) bool {
	earlier := f.openLoad()
	if earlier != nil {
		earlier.End = verdict.CutOff
	}
	cutsOffWrite := earlier != nil && earlier.Write
	followsSuccess := f.given.Status == world.Performed && !h.MayWrite()
	// An app reloads as it handles the gesture, or once its write is answered. Any other reload is a person's.
	isPersons := h.Revisit && !h.InGesture && !f.hasOwnAnswer() && f.watch.Action.ID != graph.BackID
	if cutsOffWrite || followsSuccess || isPersons || f.overtaken || f.left {
		return earlier != nil
	}
	r := request{method: h.Method, host: h.Host, path: h.Path, sentTick: h.Tick, load: true, revisit: h.Revisit, at: h.At, direct: h.InGesture}
	r.Write = h.MayWrite() || f.named(&r) || f.followsWritingLink(&r)
	f.add(r)
	if s := h.Submission; s.Tick > f.since && !f.arrived {
		f.form, f.errorStood, f.successStood = s.Form, hasErrorMark(s.Standing), hasAny(s.Standing, successMarks)
	}
	return true
}

func (f *fire) stayed(h *heard) bool {
	load := f.openLoad()
	switch {
	case load == nil:
		return false
	case h.Declined:
		f.dismissed = true
		f.requests = slices.DeleteFunc(f.requests, func(r request) bool { return r.load && r.End == verdict.Open })
	default:
		load.End = verdict.CutOff
	}
	return true
}

// noticed takes a dialog, a tab or a download.
func (f *fire) noticed(h *heard) bool {
	if h.Kind == protocol.DialogClosed && f.dialogOpen {
		f.dialogOpen = false
		f.dialogs[len(f.dialogs)-1].dismissed = h.Declined
		f.dismissed = h.Declined
		return true
	}
	if f.overtaken || f.left || f.given.Status == world.Performed {
		return false
	}
	switch h.Kind {
	case protocol.DialogOpened:
		f.dialogOpen = true
		f.dialogs = append(f.dialogs[:min(len(f.dialogs), mostListed-1)], dialog{kind: h.Dialog, text: h.Text, tick: h.Tick})
	case protocol.TabOpened:
		f.tabBlocked = h.Declined
		f.tabs = append(f.tabs[:min(len(f.tabs), mostListed-1)], h.Host+h.Path)
		if h.Method != "" && h.MayWrite() && !h.Declined {
			f.unwatched = true
			f.noteWrite()
		}
	case protocol.Denied:
		f.denied = h.Text
	case protocol.Downloading:
		f.downloads = append(f.downloads[:min(len(f.downloads), mostListed-1)], h.Path)
	default:
		return false
	}
	return true
}
