package graph_test

import (
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

const routineActions = `pages: {home: {
	actions: {close: {does: Close, input: none}, save: {does: Save, input: {type: object, properties: {title: {type: string}, year: {type: integer}}, required: [title]}}},
	areas: {book: {repeats: true, actions: {open: {does: Open}}}}}}, actions: {leave: {does: Leave, on: home}}`

func compileRoutines(t *testing.T, routines string) (*graph.Graph, error) {
	t.Helper()
	parse := testapp.Start(t, `{pages: {home: {}}}`, `{}`).Parse
	g, _, err := graph.Compile(value.String("app"), parse(`{`+routineActions+`, routines: {`+routines+`}}`))
	return g, err
}

func TestAFaultyRoutineIsRefused(t *testing.T) {
	for routine, want := range map[string]string{
		`r: {does: It, steps: [{action: fly}]}`:                                        `"fly", which is no action`,
		`r: {does: It, steps: []}`:                                                     "1 to 20 steps",
		`r: {does: It, steps: [` + strings.Repeat(`{action: close}, `, 21) + `]}`:      "not 21",
		`r: {does: It, parameters: [year], steps: [{action: close}]}`:                  `"year", which no step uses`,
		`r: {does: It, steps: [{action: save, input: {title: '$title'}}]}`:             `"$title", which is not among`,
		`r: {does: It, steps: [{action: open}]}`:                                       `needs an "instance"`,
		`r: {does: It, steps: [{action: close, input: x}]}`:                            "takes none",
		`r: {does: It, steps: [{action: save, input: {year: 1}}]}`:                     `gives no "title"`,
		`r: {does: It, steps: [{action: save, input: {title: a, tags: ['$tag']}}]}`:    "too deep",
		`r: {does: It, steps: [{action: close, confirm: true}]}`:                       "confirm",
		`leave: {does: It, steps: [{action: close}]}`:                                  "same name as an action",
		`a: {does: It, steps: [{action: close}]}, b: {does: It, steps: [{action: a}]}`: `"a", which is no action`,
	} {
		if _, err := compileRoutines(t, routine); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", routine, err, want)
		}
	}
}

func TestARoutineTakesItsTypesFromItsActions(t *testing.T) {
	compiled, err := compileRoutines(t, `r: {does: It, parameters: [book, name, year], steps: [
		{action: open, instance: '$book'}, {action: save, input: {title: '$name', year: '$year', price: '$$5'}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := graph.Load(value.Of(compiled))
	if err != nil {
		t.Fatal(err)
	}
	routine := loaded.Routines.Get("r")
	expects := routine.Expects()
	if got := strings.Join(expects.Get("required").Texts(), " "); got != "book name" || !expects.Get("properties").Get("year").Get("type").Is("integer") {
		t.Errorf("it expects %s", expects.Literal())
	}
	_, payload := routine.Steps[1].Fill(value.Object(value.F("name", value.String("$year"))))
	if want := value.Object(value.F("title", value.String("$year")), value.F("price", value.String("$5"))); !value.Equal(payload, want) {
		t.Errorf("the input is %s", payload.Literal())
	}
}

func TestParametersWithOneLabelAreToldApart(t *testing.T) {
	const action = `{does: Write, input: {type: object, properties: {text: {type: string, description: Text}}}}`
	g, _, err := graph.Compile(value.String("app"), testvalue.Parse(`{pages: {p: {actions: {post: `+action+`, reply: `+action+`}}}, routines: {r: {
		does: Both, parameters: [a, b], steps: [{action: 'p.post', input: {text: '$a'}}, {action: 'p.reply', input: {text: '$b'}}]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	got := g.Routines.Get("r").Expects().Get("properties")
	if !value.Equal(got, testvalue.Parse(`{a: {type: string, description: Text}, b: {type: string, description: 'Text, for p.reply'}}`)) {
		t.Errorf("it expects %s", got.Literal())
	}
}
