package fakejs

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/jsbridge/wire"
)

// Decoder reads messages from Go, and panics on one that is malformed. It must be given every message, in order.
type Decoder struct {
	// remembered holds edges by slot, and offer is the last that was recalled.
	remembered map[int]value.Value
	offer      value.Value
	// Words is what is left of the current message.
	Words []uint16
	// Refer returns what a Lent, Held, Closure, Promise or Live tag stands for. Only Live has fields.
	Refer func(tag wire.Tag, number int, fields value.Value) value.Value

	cache  map[uint16]string
	shared map[int]value.Value
	live   value.Value
}

// Word reads one word.
func (d *Decoder) Word() uint16 {
	word := d.Words[0]
	d.Words = d.Words[1:]
	return word
}

// Values reads values up to End.
func (d *Decoder) Values() (values []value.Value) {
	for d.more() {
		values = append(values, d.Value())
	}
	return values
}

// Value reads one value. Frozen and private values read as any other, and a resolved promise as its result.
func (d *Decoder) Value() value.Value {
	switch tag := d.Word(); tag {
	case wire.Undefined:
		return value.Undefined
	case wire.Null:
		return value.Null
	case wire.False, wire.True:
		return value.Bool(tag == wire.True)
	case wire.Float:
		return value.Number(d.float())
	case wire.Date:
		return value.Date(d.float())
	case wire.String:
		length := d.count()
		units := d.Words[:length]
		d.Words = d.Words[length:]
		return value.String(text.FromUnits(units))
	case wire.BigInt:
		return value.BigInt(d.Value().Str())
	case wire.Numbered:
		return value.String(d.Value().Str() + "#" + d.Value().Text())
	case wire.Define:
		return d.define(d.Word())
	case wire.Array, wire.Object, wire.Map, wire.Set, wire.Row:
		return d.fill(tag, empty(tag))
	case wire.Shared:
		return d.share(d.count(), d.Word())
	case wire.Again:
		return d.shared[d.count()].Share()
	case wire.Frozen, wire.Private, wire.Resolved:
		return d.Value()
	case wire.Lent, wire.Held, wire.Closure, wire.Promise:
		return d.Refer(tag, d.count(), value.Undefined)
	case wire.Live:
		d.live = d.Refer(tag, d.count(), d.Value())
		return d.live
	case wire.Remember:
		if d.remembered == nil {
			d.remembered = map[int]value.Value{}
		}
		slot := d.count()
		d.remembered[slot] = d.Value()
		return d.remembered[slot]
	case wire.Recall:
		edge := d.remembered[d.count()]
		d.offer = d.Value()
		return replaced(edge, "offerRef", d.offer)
	case wire.Reoffer:
		edge := d.remembered[d.count()]
		offer := replaced(d.offer, "offerId", value.String("offer#"+strconv.Itoa(d.count())))
		return replaced(edge, "offerRef", replaced(offer, "actionId", edge.Get("affordanceId")))
	case wire.Copy:
		copied := d.live.Select(func(key string, _ value.Value) bool { return key != "payload" })
		return value.Object(append(copied.Fields(), d.fill(tag, empty(tag)).Fields()...)...)
	default:
		return d.packed(tag)
	}
}

func (d *Decoder) packed(word uint16) value.Value {
	if s, cached := d.cache[word&^cachedBit]; word&cachedBit != 0 && cached {
		return value.String(s)
	}
	if word&(cachedBit|smallBit) != smallBit {
		panic("the word " + strconv.Itoa(int(word)) + " starts no value")
	}
	return value.Int(int(word &^ smallBit))
}

func (d *Decoder) more() bool {
	if d.Words[0] != wire.End {
		return true
	}
	d.Word()
	return false
}

func (d *Decoder) count() int { return int(d.Word()) | int(d.Word())<<16 }

func (d *Decoder) float() float64 {
	return math.Float64frombits(uint64(d.count()) | uint64(d.count())<<32)
}

func (d *Decoder) define(slot uint16) value.Value {
	if d.cache == nil {
		d.cache = map[uint16]string{}
	}
	v := d.Value()
	d.cache[slot] = v.Str()
	return v
}

func (d *Decoder) share(number int, tag wire.Tag) value.Value {
	if d.shared == nil {
		d.shared = map[int]value.Value{}
	}
	d.shared[number] = empty(tag)
	return d.fill(tag, d.shared[number])
}

func empty(tag wire.Tag) value.Value {
	for kind, kindTag := range containerTags {
		if kindTag == tag {
			return value.Container(kind, nil)
		}
	}
	return value.Container(value.KindObject, nil)
}

func (d *Decoder) fill(tag wire.Tag, v value.Value) value.Value {
	var keys []string
	var items []value.Value
	if tag == wire.Row {
		keys = strings.Fields(d.Value().Str())
		for range keys {
			items = append(items, d.Value())
		}
	}
	for d.more() {
		if v.Kind() == value.KindObject {
			keys = append(keys, d.Value().Str())
		}
		items = append(items, d.Value())
	}
	v.Fill(keys, items)
	return v
}

func replaced(object value.Value, key string, v value.Value) value.Value {
	fields := object.Fields()
	fields[slices.Index(object.Keys(), key)].Value = v
	return value.Object(fields...)
}
