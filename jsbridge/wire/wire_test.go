package wire_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/base/text"
	"footfall/core/value"
	"footfall/jsbridge/internal/fakejs"
	"footfall/jsbridge/wire"
)

// lent is a handle that notes what the reader was told.
type lent struct {
	value.Inert
	number            int
	class             value.Class
	private, retained bool
}

func (l *lent) Class() value.Class  { return l.class }
func (l *lent) Retained() bool      { return l.retained }
func (l *lent) Send(w *wire.Writer) { w.Counted(wire.Lent, l.number) }

// link is both ends of the codec.
type link struct {
	wire.Reader
	wire.Writer
	encoder fakejs.Encoder
	decoder fakejs.Decoder
}

func newLink() *link {
	l := &link{}
	l.Lend = func(number int, class value.Class, private bool) value.Handle {
		return &lent{number: number, class: class, private: private}
	}
	l.decoder.Refer = func(_ wire.Tag, number int, _ value.Value) value.Value { return l.encoder.Lent[number] }
	return l
}

func (l *link) in(modes string, values ...value.Value) []value.Value {
	return l.Read(l.encoder.Message(modes, values...))
}

func (l *link) out(rows ...value.Encoder) []value.Value {
	for _, row := range rows {
		row.Encode(&l.Writer)
	}
	l.End()
	l.decoder.Words = l.Take()
	return l.decoder.Values()
}

func literal(values []value.Value) string { return value.Array(values...).Literal() }

func data(depth int) *rapid.Generator[value.Value] {
	str := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]uint16{0, 'A', 'B', 'a', 0xE9, 0xD83D, 0xDE00, 0xFFFF}), 0, 3), text.FromUnits)
	leaf := rapid.OneOf(
		rapid.SampledFrom([]value.Value{value.Undefined, value.Null, value.Bool(true), value.Bool(false), value.BigInt("-12"), value.Number(math.NaN())}),
		rapid.Map(str, value.String), rapid.Map(rapid.Float64(), value.Number), rapid.Map(rapid.Float64(), value.Date),
		rapid.Map(rapid.IntRange(-1, 1<<15), value.Int))
	if depth == 0 {
		return leaf
	}
	inner := data(depth - 1)
	return rapid.OneOf(leaf, rapid.Custom(func(t *rapid.T) value.Value {
		v := value.Container(rapid.SampledFrom([]value.Kind{value.KindArray, value.KindObject, value.KindMap, value.KindSet}).Draw(t, "kind"), nil)
		keys := rapid.SliceOfNDistinct(str, 0, 4, rapid.ID).Draw(t, "keys")
		items := rapid.SliceOfN(inner, len(keys), len(keys)).Draw(t, "items")
		if v.Kind() != value.KindObject {
			keys = nil
		}
		v.Fill(keys, items)
		return v
	}))
}

func TestDataSurvivesTheTripInAndOut(t *testing.T) {
	l, examples := newLink(), data(3) // One link, so that its string caches fill and collide.
	for seed := range 500 {
		want := examples.Example(seed)
		read := l.in("v", want)
		if got := l.out(read[0], read[0]); literal(read) != literal([]value.Value{want}) || literal(got) != literal([]value.Value{want, want}) {
			t.Fatalf("%s was read as %s, and came back twice as %s", want.Literal(), literal(read), literal(got))
		}
	}
}

func TestNumbersKeepEveryBit(t *testing.T) {
	l := newLink()
	for _, n := range []float64{0, math.Copysign(0, -1), 1<<14 - 1, 1 << 14, -1, 0.1, math.Inf(-1), math.MaxFloat64, 5e-324} {
		if got := l.out(l.in("v", value.Number(n))[0])[0].Num(); math.Float64bits(got) != math.Float64bits(n) {
			t.Errorf("%v came back as %v", n, got)
		}
	}
	for _, n := range []int{0, 1<<14 - 1, 1 << 14, 1 << 15, -1, 1 << 40} {
		if got := l.out(value.EncoderFunc(func(w value.Writer) { w.Int(n) }))[0]; got.Text() != strconv.Itoa(n) {
			t.Errorf("%d arrived as %s", n, got.Literal())
		}
	}
}

func TestStringsOfAnyLengthAndNumberSurvive(t *testing.T) {
	l := newLink()
	long := strings.Repeat("é😀", 30_000)
	// "Aa" and "BB" have one hash, and a prefix has the address of the whole.
	want := []string{"", "Aa", "BB", "Aa", long, long[:6], long[:12], long[:6]}
	for i := range 20_000 {
		want = append(want, strconv.Itoa(i))
	}
	want = append(want, want...)
	if got := l.in("v", value.Strings(want))[0].Texts(); !slices.Equal(got, want) {
		t.Error("strings changed on the way in")
	}
	if got := l.out(value.Strings(want))[0].Texts(); !slices.Equal(got, want) {
		t.Error("strings changed on the way out")
	}
}

func TestAStringIsSpeltOutOnceUnlessThatMessageWasCut(t *testing.T) {
	l, id := newLink(), value.String("cart.pay")
	l.Value(id)
	l.Truncate(0)
	if got := l.out(id); literal(got) != `["cart.pay"]` {
		t.Errorf("after a cut: got %s", literal(got))
	}
	if l.Value(id); l.Len() != 1 {
		t.Errorf("a repeated string took %d words", l.Len())
	}
}

func TestRowsArriveAsTheyWouldBeBuilt(t *testing.T) {
	row := value.EncoderFunc(func(w value.Writer) {
		w.Row("id ok")
		w.Numbered("cart.pay", 70_000)
		w.Bool(true)
		value.WriteStrings(w.Key("more"), []string{"a"})
		w.End()
	})
	const want = `{"id":"cart.pay#70000","ok":true,"more":["a"]}`
	if sent, built := newLink().out(row)[0].Literal(), value.Of(row).Literal(); sent != want || built != want {
		t.Errorf("sent as %s and built as %s, want %s", sent, built, want)
	}
}

func TestSharingSurvivesWithinAValueAndNeverJoinsTwo(t *testing.T) {
	l := newLink()
	l.in("v", value.Array()) // Numbers go on from an earlier message.
	ring, twice := value.Container(value.KindObject, nil).Share(), value.Array(value.Int(1)).Share()
	ring.Fill([]string{"a", "self", "b"}, []value.Value{twice, ring, twice})
	read := l.in("v", ring)[0]
	got := l.out(read, read)
	for _, v := range append(got, read) {
		if v.Get("self") != v || v.Get("a") != v.Get("b") || v.Get("a").Literal() != "[1]" {
			t.Errorf("got %s", v.Literal())
		}
	}
	if got[0].Get("a") == got[1].Get("a") {
		t.Error("two rows share an array")
	}
}

func TestSharingCannotNestDataPastTheLimit(t *testing.T) {
	wrap := func(v value.Value, times int) value.Value {
		for range times {
			v = value.Array(v)
		}
		return v
	}
	tall := wrap(value.Null, wire.MaxDepth/2).Share()
	for extra, readable := range map[int]bool{wire.MaxDepth/2 - 1: true, wire.MaxDepth/2 + 1: false} {
		if err := newLink().in("v", value.Array(tall, wrap(tall, extra)))[0].Readable(); (err == nil) != readable {
			t.Errorf("%d deeper: %v", extra, err)
		}
	}
}

func TestObjectsAreLentInTheOrderTheyAreMet(t *testing.T) {
	l := newLink()
	function := value.Func(nil)
	read := l.in("vc", value.Array(function), value.Array(function))
	for _, c := range []struct {
		got  value.Handle
		want lent
	}{
		{read[0].Handle(), lent{number: 0, class: value.ClassArray}},
		{read[0].Items()[0].Handle(), lent{number: 1, class: value.ClassFunction}},
		{read[1].Items()[0].Handle(), lent{number: 3, class: value.ClassFunction, private: true}},
	} {
		if got := *c.got.(*lent); got != c.want {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
	if read[1].Handle() != nil {
		t.Error("a clone leads back to an object of the app's")
	}
	if got := l.out(read[0])[0]; got.Items()[0] != function {
		t.Errorf("a function came back as %s", got.Literal())
	}
}

func TestAConstantIsTheAuthorsOwnObjectIfThatIsKeptAndElseAFrozenCopy(t *testing.T) {
	l := newLink()
	authored := value.Array(value.Int(1))
	read := l.in("v", authored)[0]
	if l.Constant(read); l.Take()[0] != wire.Frozen {
		t.Error("a copy is not frozen")
	}
	read.Handle().(*lent).retained = true
	if got := l.out(value.EncoderFunc(func(w value.Writer) { w.Constant(read) }))[0]; got != authored {
		t.Errorf("got a copy, %s", got.Literal())
	}
}

func TestANestedCallLeavesTheOuterArgumentsAlone(t *testing.T) {
	l := newLink()
	options := func(n int) value.Value { return value.Object(value.F("k"+strconv.Itoa(n), value.Int(n))) }
	outer := l.in("vo", value.String("outer"), options(0))
	for n := 1; n < 50; n++ {
		mark := l.Mark()
		if inner := l.in("o", options(n)); literal(inner) != literal([]value.Value{options(n)}) {
			t.Fatalf("got %s", literal(inner))
		}
		l.Reclaim(mark)
	}
	if got := literal(outer); got != `["outer",{"k0":0}]` {
		t.Errorf("got %s", got)
	}
}
