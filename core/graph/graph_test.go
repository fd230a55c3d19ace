package graph_test

import (
	"testing"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

const shop = `{
	does: 'A shop',
	pages: {
		home: {
			route: /, does: Home, when: {open: {eq: true}},
			actions: {save: {does: ' Save ', goTo: cart, writes: [], input: none, confirm: true}},
			modals: {dialog: {actions: {ok: {does: OK}}}, toast: {blocks: false, when: {Toasts: {gt: 0}}}},
			tabs: {info: {}},
			areas: {list: {when: {n: {gt: 0}}, areas: {row: {repeats: true, instances: Returns([]), actions: {
				pick: {
					does: Pick, when: {z: {eq: 1}, n: {lt: 9}}, enabledWhen: {idle: {eq: true}}, verify: {picked: {eq: true}},
					verifyWithinMs: 0, reads: [price], input: {type: object}, role: open, binding: {kind: keychord, chord: p},
					blockedBecause: {says: Wait, clearedBy: app}, humanDecides: {about: Which, doneWhen: {chosen: {eq: true}}},
					principalPolicy: {mayInvoke: [human], decisionOwner: human, requiresHumanApproval: true},
					observability: external, freshness: {readChanges: refuse}, concurrency: {mode: once, scope: instance},
				},
			}}}}},
		},
		cart: {},
	},
	actions: {save: {does: Save, on: [cart, home], when: {dirty: {eq: true}}}},
	journeys: {buy: {does: Buy, when: {member: {eq: true}}, steps: [save, {step: dialog.ok, note: 1}, pick, home.save, pick]}},
}`

func TestNodesListParentsFirstAndActionsListDescendantsFirst(t *testing.T) {
	g := compile(t, shop)
	testvalue.Want(t, "nodes", value.Strings(g.Nodes.Keys()), `[home, home.list, home.list.row, home.info, home.dialog, home.toast, cart]`)
	testvalue.Want(t, "actions", value.Of(g).Get("actionNodes"),
		`{home.list.row.pick: [home.list.row], home.dialog.ok: [home.dialog], home.save: [home], save: [cart, home]}`)
}

func TestGuardsAreInheritedExceptByRootActions(t *testing.T) {
	g := compile(t, shop)
	testvalue.Want(t, "nested", g.Actions.Get("home.list.row.pick").Guard, `{open: {eq: true}, n: {gt: 0, lt: 9}, z: {eq: 1}}`)
	testvalue.Want(t, "root", g.Actions.Get("save").Guard, `{dirty: {eq: true}}`)
}

func TestPublicForm(t *testing.T) {
	public := value.Of(compile(t, shop))
	spec, nodes := public.Get("spec"), public.Get("nodes")
	testvalue.Want(t, "pages", spec.Get("pages"), `{home: {id: home, route: /, description: Home}, cart: {id: cart, route: undefined, description: undefined}}`)
	testvalue.Want(t, "an action", spec.Get("affordances").Get("home.save"), `{
		id: home.save, on: [home], description: ' Save ', binding: undefined, guard: {open: {eq: true}},
		effect: {writes: [], navigatesTo: cart}, schema: undefined, noInput: true, highEffect: true, role: next, descriptionSource: declared}`)
	testvalue.Want(t, "a bare action", spec.Get("affordances").Get("save"), `{
		id: save, on: [cart, home], description: Save, binding: undefined, guard: {dirty: {eq: true}},
		effect: undefined, schema: undefined, highEffect: false, role: action, descriptionSource: declared}`)
	testvalue.Want(t, "a journey", spec.Get("journeys").Get("buy"), `{
		id: buy, description: Buy, steps: [save, home.dialog.ok, home.list.row.pick, home.save, home.list.row.pick], precondition: {member: {eq: true}}}`)
	testvalue.Want(t, "a page's node", nodes.Get("home"), `{
		path: home, id: home, kind: page, parent: null, page: home, children: [home.list, home.info, home.dialog, home.toast],
		overlay: false, repeats: false, guard: {open: {eq: true}}, description: Home, instances: undefined}`)
	testvalue.Want(t, "an area", nodes.Get("home.list.row"), `{
		path: home.list.row, id: row, kind: area, parent: home.list, page: home, children: [],
		overlay: false, repeats: true, guard: undefined, description: undefined, instances: Returns()}`)
	testvalue.Want(t, "overlays", value.Array(nodes.Get("home.dialog").Get("overlay"), nodes.Get("home.toast").Get("overlay")), `[true, false]`)
}

func TestRequiredStateKeysAreThoseOfGuardsAndDecisions(t *testing.T) {
	testvalue.Want(t, "keys", value.Strings(compile(t, shop).RequiredStateKeys()), `[Toasts, chosen, dirty, member, n, open, z]`)
}

func TestLoadReadsBackThePublicForm(t *testing.T) {
	public := value.Of(compile(t, shop))
	loaded, err := graph.Load(public)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := value.Of(loaded).Literal(), public.Literal(); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	if flat, err := graph.Load(value.Object(value.F("spec", public.Get("spec")))); err != nil || flat.Nodes.Len() != 0 || flat.Actions.Len() != 4 {
		t.Errorf("a spec alone: got %d nodes and %d actions, %v", flat.Nodes.Len(), flat.Actions.Len(), err)
	}
	if _, err := graph.Load(value.Object()); err == nil {
		t.Error("a graph with no spec was loaded")
	}
}

func TestATypedDefinitionCompilesLikeAnAuthoredOne(t *testing.T) {
	is := func(key string) filter.Filter { return filter.Where(key, filter.Eq, value.Bool(true)) }
	above := filter.Where("n", filter.Gt, value.Int(0))
	pick := graph.ActionDef{
		Name: "pick", Does: "Pick", When: append(filter.Where("z", filter.Eq, value.Int(1)), filter.Where("n", filter.Lt, value.Int(9))...),
		EnabledWhen: is("idle"), Verify: is("picked"), VerifyWithinMs: new(0.0), Reads: []string{"price"}, Role: "open",
		Input: testvalue.Parse(`{type: object}`), Binding: testvalue.Parse(`{kind: keychord, chord: p}`),
		BlockedBecause: &graph.Block{Says: "Wait", ClearedBy: "app"},
		Policies: graph.Policies{
			HumanDecides:  &graph.HumanDecides{About: "Which", DoneWhen: is("chosen")},
			Principals:    graph.PrincipalPolicy{MayInvoke: []string{"human"}, DecisionOwner: "human", RequiresHumanApproval: true},
			Observability: "external", Freshness: graph.Freshness{1: "refuse"}, Concurrency: graph.Concurrency{Mode: "once", Scope: "instance"},
		},
	}
	row := graph.NodeDef{Name: "row", Repeats: true, Instances: func(state value.Value) []string { return state.Keys() }, Actions: []graph.ActionDef{pick}}
	g, err := graph.Build("app", graph.Definition{
		Does: "A shop",
		Pages: []graph.NodeDef{{
			Name: "home", Route: "/", Does: "Home", When: is("open"),
			Actions: []graph.ActionDef{{Name: "save", Does: " Save ", GoTo: "cart", Writes: []string{}, Input: value.String("none"), Confirm: true}},
			Modals: []graph.NodeDef{
				{Name: "dialog", Actions: []graph.ActionDef{{Name: "ok", Does: "OK"}}},
				{Name: "toast", NonBlocking: true, When: filter.Where("Toasts", filter.Gt, value.Int(0))},
			},
			Tabs:  []graph.NodeDef{{Name: "info"}},
			Areas: []graph.NodeDef{{Name: "list", When: above, Areas: []graph.NodeDef{row}}},
		}, {Name: "cart"}},
		Actions:  []graph.ActionDef{{Name: "save", Does: "Save", On: []string{"cart", "home"}, When: is("dirty")}},
		Journeys: []graph.JourneyDef{{Name: "buy", Does: "Buy", When: is("member"), Steps: []string{"save", "dialog.ok", "pick", "home.save", "pick"}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := value.Of(g).Literal(), value.Of(compile(t, shop)).Literal(); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	keys, _ := g.Nodes.Get("home.list.row").Instances.Call(testvalue.Parse(`{a: 1}`))
	testvalue.Want(t, "instances", keys, `[a]`)
}

func TestRouteTakesTheFewestHopsAndThenTheEarliestAction(t *testing.T) {
	actions := compile(t, `{
		pages: {
			a: {actions: {toB: {does: d, goTo: b, when: {never: {eq: true}}}, toC: {does: d, goTo: c}, alsoToB: {does: d, goTo: b}}},
			b: {actions: {back: {does: d, goTo: a}, toC: {does: d, goTo: c}}},
			c: {}, d: {}, island: {},
		},
		actions: {toD: {does: d, on: [c, b], goTo: d}},
	}`).Actions.Values()
	for to, want := range map[string]string{"a": `[]`, "c": `[{action: a.toC, to: c}]`, "d": `[{action: a.toB, to: b}, {action: toD, to: d}]`} {
		hops := graph.Route(actions, "a", to)
		if hops == nil {
			t.Errorf("no way to %s", to)
		}
		testvalue.Want(t, to, value.All(hops), want)
	}
	if island, offGraph := graph.Route(actions, "a", "island"), graph.Route(actions, "/lost", "a"); island != nil || offGraph != nil {
		t.Errorf("got %v and %v, want no way", island, offGraph)
	}
}

func TestWritersListKeysInTheirOwnOrder(t *testing.T) {
	actions := compile(t, `{pages: {p: {actions: {
		self: {does: d, writes: [a]}, both: {does: d, writes: [b, x, a]}, neither: {does: d, writes: [x], reads: [a]}}}}}`).Actions.Values()
	testvalue.Want(t, "writers", value.All(graph.Writers(actions, []string{"a", "b"}, "p.self")), `[{affordanceId: p.both, viaKeys: [b, a]}]`)
}

func TestATypedDefinitionCannotUseANameTwice(t *testing.T) {
	save := graph.ActionDef{Name: "save", Does: "Save"}
	_, err := graph.Build("app", graph.Definition{Pages: []graph.NodeDef{{Name: "home", Actions: []graph.ActionDef{save, save}}}})
	if err == nil {
		t.Fatal("it was accepted")
	}
	testvalue.WantMention(t, "the error", err.Error(), "save", "twice")
}

func TestPoliciesHaveAFixedOrderInThePublicForm(t *testing.T) {
	g := compile(t, withAction(`does: Save, observability: external, principalPolicy: {}, concurrency: {mode: once}, humanDecides: {}`))
	keys := value.Of(g).Get("spec").Get("affordances").Get("home.save").Keys()
	testvalue.Want(t, "keys", value.Strings(keys[7:11]), `[humanDecides, concurrency, principalPolicy, observability]`)
}
