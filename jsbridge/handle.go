package jsbridge

import (
	"footfall/core/value"
	"footfall/jsbridge/wire"
)

// handle is a JavaScript object as Go sees it. It is lent for one call, and gets a slot in its scope while retained.
type handle struct {
	scope   *scope
	lent    int32
	slot    int32
	holders int32
	class   value.Class
	// private marks a clone that is stored, so the app is only ever given further clones of it.
	private bool
}

// The number of a handle that is neither lent nor held any more.
const gone = -1

func (h *handle) Class() value.Class { return h.class }

func (h *handle) Retained() bool { return h.slot != 0 }

func (h *handle) Retain() {
	h.holders++
	if h.slot != 0 || h.lent == gone {
		return
	}
	b, slot := h.scope.bridge, h.scope.nextID()
	b.begin(holdObject)
	b.out.Int(slot)
	h.refer(&b.out)
	b.finish()
	h.slot, h.lent = int32(slot), gone
}

// Release frees the slot only when the scope's outermost call ends, since that call may still be using it.
func (h *handle) Release() {
	h.holders--
	if h.holders == 0 {
		h.scope.unheld = append(h.scope.unheld, h)
	}
}

func (h *handle) Send(w *wire.Writer) {
	if h.private {
		w.Word(wire.Private)
	}
	h.refer(w)
}

func (h *handle) refer(w *wire.Writer) {
	switch {
	case h.slot != 0:
		w.Counted(wire.Held, int(h.slot))
	case h.lent != gone:
		w.Counted(wire.Lent, int(h.lent))
	default:
		w.Word(wire.Undefined)
	}
}

func (h *handle) ask(o order, args ...value.Value) (value.Value, error) {
	b := h.scope.bridge
	b.begin(o)
	h.refer(&b.out)
	for _, arg := range args {
		b.out.Value(arg)
	}
	return b.answer()
}

func (h *handle) Get(key string) (value.Value, error) { return h.ask(askGet, value.String(key)) }

func (h *handle) Owns(key string) bool {
	owns, _ := h.ask(askOwns, value.String(key))
	return owns.IsTrue()
}

func (h *handle) Peek(limit int) (entries value.Value, total int, err error) {
	answer, err := h.ask(askPeek, value.Int(limit))
	if err == nil {
		err = answer.Readable()
	}
	if err != nil {
		return value.Undefined, 0, err
	}
	return answer.Items()[0], int(answer.Items()[1].Num()), nil
}

func (h *handle) Call(this value.Value, args ...value.Value) (value.Value, error) {
	b := h.scope.bridge
	b.begin(askCall)
	h.refer(&b.out)
	b.out.Value(this)
	value.WriteAll(&b.out, args)
	return b.answer()
}

func (h *handle) Clone() (value.Value, error) { return h.ask(askClone) }

func (h *handle) Contents() (kind string, data value.Value) {
	answer, err := h.ask(askContents)
	if err != nil {
		return "", value.Unreadable(err.Error())
	}
	return answer.Items()[0].Str(), answer.Items()[1]
}

func (h *handle) Remember(description value.Value) value.Value {
	b := h.scope.bridge
	b.begin(askRemember)
	h.refer(&b.out)
	b.out.Constant(description)
	remembered, _ := b.answer()
	return remembered
}

func (h *handle) Text() (string, error) {
	text, err := h.ask(askText)
	return text.Str(), err
}
