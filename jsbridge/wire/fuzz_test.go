package wire_test

import (
	"encoding/binary"
	"testing"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/jsbridge/wire"
)

// recipe turns any bytes into data that an app could pass. Only the bridge's own encoder writes messages, so the
// data is what varies.
type recipe struct {
	rest []byte
	// made lists the containers so far, to be used again. Those that are open make cycles.
	made []value.Value
}

func (r *recipe) take(n int) []byte {
	taken := make([]byte, n)
	r.rest = r.rest[copy(taken, r.rest):]
	return taken
}

func (r *recipe) text() string {
	units := make([]uint16, r.take(1)[0])
	for i := range units {
		units[i] = binary.BigEndian.Uint16(r.take(2))
	}
	return text.FromUnits(units)
}

func (r *recipe) value(depth int) value.Value {
	switch choice := r.take(1)[0] % 12; {
	case choice == 1:
		return value.Bool(r.take(1)[0] > 127)
	case choice == 2:
		return value.Int(int(binary.BigEndian.Uint16(r.take(2))) - 1)
	case choice == 3:
		return value.Number(text.ToNumber(string(r.take(4))))
	case choice == 4:
		return value.Date(float64(binary.BigEndian.Uint32(r.take(4))))
	case choice == 5:
		return value.String(r.text())
	case choice == 6:
		return value.BigInt(text.FromNumber(float64(r.take(1)[0])))
	case choice == 7 && len(r.made) > 0:
		return r.made[int(r.take(1)[0])%len(r.made)].Share()
	case choice >= 8 && depth < wire.MaxDepth/2:
		return r.container([]value.Kind{value.KindArray, value.KindObject, value.KindMap, value.KindSet}[choice-8], depth)
	}
	return value.Null
}

func (r *recipe) container(kind value.Kind, depth int) value.Value {
	v := value.Container(kind, nil)
	r.made = append(r.made, v)
	var keys []string
	items := make([]value.Value, r.take(1)[0]%4*2)
	for i := range items {
		if kind == value.KindObject {
			keys = append(keys, r.text()+text.FromNumber(float64(i)))
		}
		items[i] = r.value(depth + 1)
	}
	v.Fill(keys, items)
	return v
}

// shape lists all that a walk meets, which is finite even for a cycle.
func shape(v value.Value) string {
	var met []value.Value
	v.Walk(func(item value.Value) bool {
		met = append(met, value.String(item.Str()), value.Number(item.Num()), value.Int(int(item.Kind())), value.Int(len(item.Items())), value.Strings(item.Keys()))
		return true
	})
	return literal(met)
}

func FuzzDataCrossesBothWays(f *testing.F) {
	for _, seed := range []string{
		"", "\x05\x03\xd8\x3d\xde\x00\xd8\x3d", "\x08\x02\x02\x40\x00\x031e-7\x04\x00\x00\x00\x05\x06\x09", "\x09\x01\x01\x00a\x07\x00\x00\x0a\x01\x07\x01\x0b\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, bytes []byte) {
		// Several messages go over one link, so that its caches are in play.
		l, r := newLink(), &recipe{rest: bytes}
		for more := true; more; more = len(r.rest) > 0 {
			r.made = nil
			sent := r.value(0)
			for _, mode := range []string{"v", "c"} {
				arrived := l.in(mode, sent)[0]
				if arrived.Readable() != nil {
					continue // What is used again can be nested past the limit.
				}
				if back := l.out(arrived)[0]; shape(arrived) != shape(sent) || shape(back) != shape(sent) {
					t.Fatalf("sent %s\narrived %s\nback %s", shape(sent), shape(arrived), shape(back))
				}
			}
		}
	})
}
