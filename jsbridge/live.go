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
	// payload is written only when the object is first handed out, since it may be the caller's own.
	payload *value.Value
}

// live starts to keep a record's JavaScript object up to date.
func (b *bridge) live(r *world.Record) liveRecord {
	if first := r.Watch(b.onAmend); first {
		return liveRecord{r, &r.Payload}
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
	w.Object()
	l.record.PutFields(w)
	if l.payload != nil {
		l.record.PutPayload(w, *l.payload)
	}
	w.End()
}

// settlementPromise writes a native promise of a fire's settlement.
func (sc *scope) settlementPromise(r *world.Record) value.Encoder {
	b := sc.bridge
	if r.AtRest() {
		return value.EncoderFunc(func(w value.Writer) {
			b.out.Word(wire.Resolved)
			r.Settlement().Encode(w)
		})
	}
	id := sc.nextID()
	sc.session.WhenSettled(r, func(settlement *world.Settlement) {
		b.begin(resolvePromise)
		b.out.Int(id)
		settlement.Encode(&b.out)
		b.finish()
	})
	return value.EncoderFunc(func(value.Writer) { b.out.Counted(wire.Promise, id) })
}
