package codec_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/store/codec"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

type row struct {
	Name   string
	Count  int
	Done   bool
	Keys   []string
	Code   uint8
	At     float64
	Note   *string
	Expiry *float64
	Parts  []row
}

func (r *row) columns(c *codec.Row) {
	c.Text(&r.Name)
	c.Int(&r.Count)
	c.Flag(&r.Done)
	c.Texts(&r.Keys)
	c.Byte(&r.Code, 2)
	c.Number(&r.At)
	c.GivenText(&r.Note)
	c.GivenNumber(&r.Expiry)
	if !c.Ended() {
		codec.Rows(c, &r.Parts, (*row).columns)
	}
}

func table(c *codec.Row, rows *[]row) {
	codec.Rows(c, rows, func(r *row, c *codec.Row) {
		c.NextRow()
		r.columns(c)
	})
}

func read(stored string, columns func(*codec.Row)) error {
	in := jsontext.Scan(stored)
	columns(codec.Reader(&in))
	return in.End()
}

func TestRowsAreStoredCompactlyAndReadBack(t *testing.T) {
	keys := []string{"x", "y"}
	for want, rows := range map[string][]row{
		`[]`:                                     {},
		`[[]]`:                                   {{}},
		`[["a",10,1]]`:                           {{Name: "a", Count: 10, Done: true}},
		`[["a",0,0,["x","y"]],[],[1,0,0,1]]`:     {{Name: "a", Keys: keys}, {}, {Name: "a", Keys: keys}},
		`[[0,0,0,[],2,1.5,"",[]]]`:               {{Keys: []string{}, Code: 2, At: 1.5, Note: new(""), Expiry: new(0.0)}},
		`[[0,0,0,0,0,"0.5",0,["Infinity"]]]`:     {{At: 0.5, Expiry: new(math.Inf(1))}},
		`[["a",0,0,0,0,"-3",0,0,[["a"],["b"]]]]`: {{Name: "a", At: -3, Parts: []row{{Name: "a"}, {Name: "b"}}}},
	} {
		c := codec.Writer(nil)
		table(c, &rows)
		if string(c.Bytes()) != want {
			t.Errorf("wrote %s, want %s", c.Bytes(), want)
		}
		for _, stored := range []string{want, strings.NewReplacer(",", " ,\n", "[", "[ ").Replace(want)} {
			var got []row
			if err := read(stored, func(c *codec.Row) { table(c, &got) }); err != nil || !cmp.Equal(got, rows) {
				t.Errorf("%s: %v\n%s", stored, err, cmp.Diff(rows, got))
			}
		}
	}
}

func TestAColumnThatMakesNoSenseStopsTheReading(t *testing.T) {
	for stored, cause := range map[string]string{
		`[[7]]`: "string", `[[0,-1]]`: "out of range", `[[0,1e18]]`: "out of range", `[[0,0,2]]`: `"1"`, `[[0,0,0,0,3]]`: "code",
		`[0]`: "missing", `[[0,0,0,0,0,0,0,0,0,5]]`: `"]"`, `[["a"`: "cut off",
	} {
		var rows []row
		if err := read(stored, func(c *codec.Row) { table(c, &rows) }); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %s", stored, err, cause)
		}
	}
}

func roundTrip(t *testing.T, v value.Value, longest int) (back value.Value, stored, leftOut string) {
	t.Helper()
	c := codec.Writer(nil)
	c.Longest = longest
	c.Group(func(c *codec.Row) { c.Value(&v) })
	if err := read(string(c.Bytes()), func(c *codec.Row) { c.Group(func(c *codec.Row) { c.Value(&back) }) }); err != nil {
		t.Errorf("%s: %v", c.Bytes(), err)
	}
	return back, string(c.Bytes()), c.LeftOut
}

func TestDataKeepsWhatJSONLacks(t *testing.T) {
	for literal, want := range map[string]string{
		`{b: [1, true, null], a: {b: '', a: 0.5}, c: {b: 0, a: 0}}`: `{"b":[1,true,null],"a":{"b":"","a":0.5},"c":{"b":0,"a":0}}`,
		`[undefined, NaN, -Infinity]`:                               `[{"$":["undefined"]},{"$":["number","NaN"]},{"$":["number","-Infinity"]}]`,
		`-0`:                                                        `{"$":["number","-0"]}`,
		`[Date(5), -12n]`:                                           `[{"$":["date",5]},{"$":["bigint","-12"]}]`,
		`Date(NaN)`:                                                 `{"$":["date",{"$":["number","NaN"]}]}`,
		`Map(k, Set(1), {}, Set())`:                                 `{"$":["map","k",{"$":["set",1]},{},{"$":["set"]}]}`,
		`{a: 1, '$': [date, 5]}`:                                    `{"$":["object",["a","$"],1,["date",5]]}`,
	} {
		back, stored, leftOut := roundTrip(t, testvalue.Parse(literal), 1000)
		testvalue.Want(t, literal, back, literal)
		if stored != "[["+want+"]]" || leftOut != "" {
			t.Errorf("%s is stored as %s, leaving out %q", literal, stored, leftOut)
		}
	}
}

func TestSharedAndCircularDataKeepsItsShape(t *testing.T) {
	loop, twice := value.Container(value.KindObject, nil).Share(), value.Array(value.Int(1)).Share()
	loop.Fill([]string{"self", "a", "b"}, []value.Value{loop, twice, twice})
	back, stored, _ := roundTrip(t, loop, 1000)
	if a := back.Get("a").Shared(); back.Shared() == nil || back.Get("self").Shared() != back.Shared() || a == nil || a != back.Get("b").Shared() {
		t.Errorf("%s has lost its shape", stored)
	}
}

func TestWhatCannotBeStoredIsLeftOutAndNamed(t *testing.T) {
	for _, c := range []struct{ literal, want, named string }{
		{`{a: 1, f: Returns()}`, `{a: 1, f: undefined}`, "function"},
		{`[Instance({})]`, `[undefined]`, "not plain data"},
		{`Items(100)`, `undefined`, "too large"},
	} {
		back, _, leftOut := roundTrip(t, testvalue.Parse(c.literal), 100)
		testvalue.Want(t, c.literal, back, c.want)
		testvalue.WantMention(t, c.literal, leftOut, c.named)
	}
}

func TestTheDeepestDataThatCanComeInCanBeReadBack(t *testing.T) {
	v := value.Date(math.NaN())
	for range jsontext.MaxDepth + 1 {
		v = value.Array(v)
	}
	if back, _, _ := roundTrip(t, v, 1000); back.Literal() != v.Literal() {
		t.Errorf("got %s", back.Literal())
	}
}

func TestCorruptDataIsRefused(t *testing.T) {
	tall := `{"$":["shared",` + strings.Repeat("[", 200) + strings.Repeat("]", 200) + `]},`
	for stored, cause := range map[string]string{
		`{"$":["regexp","a"]}`: "tag", `{"$":["bigint","1.5"]}`: "tag", `{"$":["again",0]}`: "tag", `{"$":["map",1]}`: "pair up",
		`{"$":["object",[1],2]}`: "pair up", `{"$":["shared",{"$":["shared",[]]}]}`: "twice", strings.Repeat("[", 300): "too deep",
		"[" + tall + strings.Repeat("[", 100) + `{"$":["again",0]}`: "too deep",
	} {
		var v value.Value
		if err := read("["+stored+"]", func(c *codec.Row) { c.Value(&v) }); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: got %v, want %s", stored, err, cause)
		}
	}
}
