package observe

import (
	"footfall/core/store/codec"
	"footfall/core/value/jsontext"
	"footfall/sensor/live"
	"footfall/sensor/verdict"
)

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
