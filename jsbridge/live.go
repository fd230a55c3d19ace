package jsbridge

import (
	"slices"

	"footfall/core/value"
	"footfall/core/world"
	"footfall/jsbridge/wire"
)

// liveRecord writes a record as the one JavaScript object that keeps showing its changes.
type liveRecord struct {
	bridge *bridge
	record *world.Record
	// fields is unset where JavaScript is up to date already.
	fields bool
	// payload is written only when the object is first handed out, since it may be the caller's own.
	payload *value.Value
}

// live starts to keep a record's JavaScript object up to date.
func (b *bridge) live(r *world.Record) liveRecord {
	if first := r.Watch(b.onAmend); first {
		return liveRecord{b, r, true, &r.Payload}
	}
	return liveRecord{bridge: b, record: r}
}

func (b *bridge) noteAmended(r *world.Record) {
	if r.Gone() {
		b.gone = append(b.gone, r.Number)
	} else {
		b.justSent = nil
		if !slices.Contains(b.amended, r) {
			b.amended = append(b.amended, r)
		}
	}
}

func (b *bridge) sendAmended() {
	for _, r := range b.amended {
		b.out.Word(uint16(updateRecord))
		update := liveRecord{bridge: b, record: r, fields: true}
		if r.PayloadReplaced && !r.Gone() {
			update.payload = &r.Payload
		}
		update.Encode(&b.out)
		b.finish()
	}
	b.amended = b.amended[:0]
	for _, number := range b.gone {
		b.out.Word(uint16(forgetRecord))
		b.out.Int(number)
		b.finish()
	}
	b.gone = b.gone[:0]
}

func (l liveRecord) Encode(w value.Writer) {
	l.bridge.out.Counted(wire.Live, l.record.Number)
	l.bridge.justSent = nil
	if l.fields {
		l.bridge.justSent = l.record
		l.record.Open(w)
	} else {
		w.Object()
	}
	if l.payload != nil {
		l.record.PutPayload(w, *l.payload)
	}
	w.End()
}

// writeSettlement usually follows the fire's live record, which JavaScript can copy for less than reading it again.
func (b *bridge) writeSettlement(fire *world.Record) {
	fire.EncodeSettlement(&b.out, func(r *world.Record, w value.Writer) {
		if r != b.justSent {
			r.Encode(w)
			return
		}
		b.out.Word(wire.Copy)
		r.PutPayload(w, r.Payload)
		w.End()
	})
}

// promise is a native promise of a fire's settlement: one that is resolved already, or else one that a later order resolves.
type promise struct {
	bridge  *bridge
	settled *world.Record
	id      int
}

func (sc *scope) settlementPromise(r *world.Record) promise {
	b := sc.bridge
	if r.AtRest() {
		return promise{bridge: b, settled: r}
	}
	id := sc.nextID()
	sc.session.WhenSettled(r, func(*world.Settlement) {
		b.sendAmended()
		b.begin(resolvePromise)
		b.out.Int(id)
		b.writeSettlement(r)
		b.finish()
	})
	return promise{bridge: b, id: id}
}

func (p promise) Encode(value.Writer) {
	if p.settled == nil {
		p.bridge.out.Counted(wire.Promise, p.id)
	} else {
		p.bridge.out.Word(wire.Resolved)
		p.bridge.writeSettlement(p.settled)
	}
}
