package secret

import (
	"slices"

	"footfall/core/base/siphash"
	"footfall/core/value"
)

// Store carries a scrubber's key and digests from one document of a tab to the next. It is no part of a session's snapshot.
type Store struct {
	// Random is four fresh random 32-bit numbers from the host, for a tab that has no key yet.
	Random value.Value
	// Saved is what Save was last given, if anything. Save may be nil.
	Saved value.Value
	Save  func(value.Value)
}

const (
	rememberedMs   = 10 * 60 * 1000
	mostRemembered = 16
)

// trace is what is kept of a secret: enough to know it again.
type trace struct {
	length int
	digest uint32
	at     float64
}

type memory struct {
	key      [2]uint64
	keyWords value.Value
	earlier  []trace
	save     func(value.Value)
	saved    bool
	now      func() float64
}

func recall(store Store, now func() float64) memory {
	m := memory{save: store.Save, now: now}
	words := store.Saved.Get("key").Items()
	m.saved = len(words) == 4
	if !m.saved {
		words = store.Random.Items()
	}
	var copied []value.Value
	for i, word := range words {
		m.key[i%2] = m.key[i%2]<<32 | uint64(word.Num())
		copied = append(copied, value.Number(word.Num()))
	}
	m.keyWords = value.Array(copied...)
	traces := store.Saved.Get("traces").Items()
	for _, v := range traces[max(0, len(traces)-mostRemembered):] {
		t := trace{v.IntAt("length"), uint32(v.Get("digest").Num()), v.Get("at").Num()}
		if t.length >= Distinct && t.length < 1<<20 && now()-t.at < rememberedMs {
			m.earlier = append(m.earlier, t)
		}
	}
	if len(m.earlier) < len(traces) {
		m.remember(nil)
	}
	return m
}

// keyed gives a digest that the tab's next document can repeat.
func (m *memory) keyed(text string) uint64 {
	if !m.saved {
		m.remember(nil)
	}
	return siphash.Sum(m.key, text)
}

// remember saves the traces of this document's secrets. A short one is left out, since it could be guessed from its digest.
func (m *memory) remember(held []string) {
	traces := slices.Clone(m.earlier)
	for _, secret := range held {
		if len(secret) >= Distinct {
			t := trace{len(secret), uint32(siphash.Sum(m.key, secret)), m.now()}
			traces = append(slices.DeleteFunc(traces, func(old trace) bool { return old.digest == t.digest }), t)
		}
	}
	var rows []value.Value
	for _, t := range traces[max(0, len(traces)-mostRemembered):] {
		rows = append(rows, value.Object(value.F("length", value.Int(t.length)), value.F("digest", value.Number(float64(t.digest))), value.F("at", value.Number(t.at))))
	}
	m.saved = true
	if m.save != nil {
		m.save(value.Object(value.F("format", value.Int(1)), value.F("key", m.keyWords), value.F("traces", value.Array(rows...))))
	}
}
