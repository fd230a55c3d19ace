package observe

import (
	"slices"

	"footfall/core/state/settle"
	"footfall/core/store/codec"
	"footfall/core/value/jsontext"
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

func (f *fire) keep() {
	if f.ended {
		return
	}
	c := codec.Writer(nil)
	c.Group(f.columns)
	f.watch.Keep(string(c.Bytes()))
}

// resume goes on from what an earlier document stored. Nothing is heard until the page has said which document it is.
func (f *fire) resume() {
	w := f.watch
	in := jsontext.Scan(w.Kept)
	codec.Reader(&in).Group(f.columns)
	if in.Err() != nil {
		f.facts = facts{document: "unknown", unwatched: true}
	}
	f.check = f.observer.page.NewCheck(w.Action, w.Record.Instance).(*live.PageCheck)
	f.check.Expect(w.Record.Payload)
	f.check.Resume(f.baseline, true)
	f.made = true
	if f.settled() {
		f.given.Status = w.Record.Latest().EffectStatus
	}
	f.giveUpAfter(answerMs)
	f.observer.keepWatch()
	f.observer.host.Defer(f.look)
}

// columns only ever grows at its end.
func (f *facts) columns(c *codec.Row) {
	c.Int(&f.start.Mark)
	c.Text(&f.start.Document)
	c.Int(&f.start.Address)
	f.baseline.Columns(c)
	c.Text(&f.document)
	c.Int(&f.since)
	c.Int(&f.lastTick)
	codec.Rows(c, &f.requests, (*request).columns)
	codec.Rows(c, &f.dialogs, func(d *dialog, c *codec.Row) {
		c.Text(&d.kind)
		c.Text(&d.text)
		c.Flag(&d.dismissed)
		c.Int(&d.tick)
	})
	c.Texts(&f.tabs)
	c.Texts(&f.downloads)
	c.Text(&f.form)
	c.Int(&f.heldAt)
	c.Number(&f.settledAt)
	flags(c, &f.stateHeld, &f.unwatched, &f.arrived, &f.left, &f.overtaken, &f.dialogOpen, &f.dismissed, &f.tabBlocked,
		&f.undoShowing, &f.undoSeen, &f.responded, &f.confirmed, &f.restarted, &f.objected, &f.heldAnyway, &f.heldWithUndo, &f.start.SignedIn,
		&f.errorStood, &f.successStood)
}

func (r *request) columns(c *codec.Row) {
	c.Byte((*uint8)(&r.Share), uint8(verdict.Background))
	c.Byte((*uint8)(&r.End), uint8(verdict.Unanswerable))
	for _, number := range []*int{&r.Status, &r.id, &r.sentTick, &r.endTick} {
		c.Int(number)
	}
	for _, word := range []*string{(*string)(&r.Errors), &r.method, &r.host, &r.path, &r.operation, &r.ledTo} {
		c.Text(word)
	}
	c.Number(&r.at)
	c.Number(&r.goneAt)
	flags(c, &r.Write, &r.late, &r.afterLoad, &r.routineFails, &r.load, &r.revisit, &r.redirected, &r.direct)
}

func flags(c *codec.Row, all ...*bool) {
	for _, flag := range all {
		c.Flag(flag)
	}
}
