package jsbridge

import (
	"encoding/binary"
	"testing"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/jsbridge/wire"
)

// The bridge's own encoder writes no broken message. If one came all the same, it must cost no more than its call.
func FuzzABrokenMessageFailsOnlyItsOwnCall(f *testing.F) {
	for _, words := range [][]uint16{
		{}, {0, 0, wire.End}, {0, 0, wire.String, 9, 0, 'a'}, {0, 0, wire.Again, 5, 0, wire.End}, {0, 0, wire.Options, wire.String, 0, 0, wire.Array},
		{0, 0, wire.Utf8, 3, 0, 0x6261, 0x63, wire.Private, wire.Map, wire.Null, wire.End, wire.End},
	} {
		seed, _ := binary.Append(nil, binary.LittleEndian, words)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, bytes []byte) {
		s, words := newSession(t, object(), graph.ActionDef{Name: "a", Does: "A"}), make([]uint16, len(bytes)/2)
		_, _ = binary.Decode(bytes, binary.LittleEndian, words)
		position := 0
		for operations[position].name != "position" {
			position++
		}
		if last, _ := s.obey(s.bridge.call(position, s.scope, words)); last != replyValue && last != replyError {
			t.Fatalf("the reply ends with %s", orderNames[last])
		}
		s.want("a later fire", s.must("fire", "p.a", object("source", "user", "payload", value.Array(value.Int(1)))), "ok", true)
	})
}
