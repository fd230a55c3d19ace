package jsbridge

import (
	"slices"

	"footfall/core/value"
	"footfall/core/world"
	"footfall/jsbridge/wire"
)

// liveRecord writes a record as the one JavaScript object that keeps showing its changes.
type liveRecord struct {
	record *world.Record
	// fields is unset where JavaScript is up to date already.
	fields bool
	// payload is written only when the object is first handed out, since it may be the caller's own.
	payload *value.Value
}

// live starts to keep a record's JavaScript object up to date.
func (b *bridge) live(r *world.Record) liveRecord {
	if first := r.Watch(b.onAmend); first {
		return liveRecord{r, true, &r.Payload}
	}
	return liveRecord{record: r}
}

func (b *bridge) noteAmended(r *world.Record) {
	if !slices.Contains(b.amended, r) {
		b.amended = append(b.amended, r)
	}
}

func (l liveRecord) Encode(w value.Writer) {
	w.(*wire.Writer).Counted(wire.Live, l.record.Number)
	if l.fields {
		l.record.Open(w)
	} else {
		w.Object()
	}
	if l.payload != nil {
		l.record.PutPayload(w, *l.payload)
	}
	w.End()
}

// promise is a native promise of a fire's settlement: one that is resolved already, or else one that a later order resolves.
type promise struct {
	settled *world.Record
	id      int
}

func (sc *scope) settlementPromise(r *world.Record) promise {
	b := sc.bridge
	if r.AtRest() {
		return promise{settled: r}
	}
	id := sc.nextID()
	sc.session.WhenSettled(r, func(settlement *world.Settlement) {
		b.begin(resolvePromise)
		b.out.Int(id)
		settlement.Encode(&b.out)
		b.finish()
	})
	return promise{id: id}
}

func (p promise) Encode(w value.Writer) {
	if out := w.(*wire.Writer); p.settled == nil {
		out.Counted(wire.Promise, p.id)
	} else {
		out.Word(wire.Resolved)
		p.settled.EncodeSettlement(w)
	}
}
