package lint_test

import (
	"slices"
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/lint"
	"footfall/core/value"
)

// check lints a definition, in which "<" and ">" enclose an action's keys other than "does".
func check(t *testing.T, definition, options string) lint.Health {
	t.Helper()
	g, _, err := graph.Compile(value.String("app"), testvalue.Parse(`{`+strings.NewReplacer("<", "{does: It, ", ">", "}").Replace(definition)+`}`))
	if err != nil {
		t.Fatal(err)
	}
	return lint.Health{Graph: g, Findings: lint.Graph(g, lint.ReadOptions(testvalue.Parse(`{`+options+`}`)))}
}

func onHome(actions string) string { return `pages: {home: {actions: {` + actions + `}}}` }

func button(name string) string {
	return `binding: {kind: element, locator: {role: button, name: '` + name + `'}}`
}

func TestFindings(t *testing.T) {
	const (
		needsK   = `a: <when: {k: {eq: 1}, j: {gt: 0, lt: 9}}, enabledWhen: {e: {eq: 1}}, verify: {v: {eq: 1}}, reads: [r]>`
		journey  = `, journeys: {trip: {does: Trip, steps: [b, a]}}`
		circle   = `b: <when: {y: {eq: 1}}, writes: [x]>, a: <when: {x: {eq: 1}}, writes: [y]>`
		ringRoad = `a: {actions: {go: <goTo: b>}}, b: {actions: {go: <goTo: c>}}, c: {actions: {go: <goTo: a>}}`
	)
	for _, c := range []struct{ name, definition, options, code, want, mentions string }{
		{"a sound graph", onHome(`a: <writes: [k]>, b: <when: {k: {eq: 1}}>`), ``, "", "", ""},
		{"unknown keys only warn", onHome(needsK), ``, "", "warning dangling-guard-key home.a k,j", `"home.a" "k" "j"`},
		{"no external keys ground nothing", onHome(needsK), `externalKeys: []`, "", "warning dangling-guard-key home.a k,j", ""},
		{"an empty state grounds", onHome(needsK), `initialState: {}`, "", "error dangling-guard-key home.a k,j", ""},
		{"an empty list grounds", onHome(needsK), `initialState: []`, "", "error dangling-guard-key home.a k,j", ""},
		{"external keys ground", onHome(needsK), `externalKeys: [k]`, "", "error dangling-guard-key home.a j", ""},
		{"both seed", onHome(needsK), `initialState: {k: 0}, externalKeys: [j]`, "", "", ""},
		{"a container's guard counts", `pages: {home: {when: {k: {eq: 1}}, actions: {a: <>}}}`, ``, "", "warning dangling-guard-key home.a k", ""},
		{
			"a step before its writer", onHome(`a: <writes: [k]>, b: <when: {k: {eq: 1}}>`) + journey, ``, "",
			"warning journey-step-order trip home.b k", `"trip" "home.b" "home.a"`,
		},
		{"a writer outside the journey", onHome(`a: <>, b: <when: {k: {eq: 1}}>, c: <writes: [k]>`) + journey, ``, "", "", ""},
		{
			"a step that nothing unlocks", onHome(`a: <>, b: <when: {k: {eq: 1}}>`) + journey, `initialState: []`, "",
			"error dangling-guard-key home.b k; error uncompletable-journey trip home.b k", "",
		},
		{
			"steps that wait for each other", onHome(circle) + journey, ``, "",
			"warning journey-step-order trip home.b y; error journey-step-cycle trip x", `"home.a" "home.b" "x" "y"`,
		},
		{"a seed breaks the circle", onHome(circle) + journey, `initialState: [y]`, "", "", ""},
		{
			"pages", `pages: {a: {actions: {go: <goTo: b>}}, b: {actions: {stay: <goTo: b>}}, c: {}}`, ``, "",
			"info dead-end-page b; warning unreachable-page c; info dead-end-page c", `"c"`,
		},
		{"another start", `pages: {a: {}, b: {}}`, `startPage: b`, "unreachable-page", "warning unreachable-page a", ""},
		{
			"writes that nothing reads", onHome(`a: <writes: [k, j, i]>, b: <enabledWhen: {i: {eq: 1}}>`) + `, journeys: {t: {does: T, steps: [a], when: {j: {eq: 1}}}}`,
			``, "", "info unconsumed-write home.a k,i", `"k" "i"`,
		},
		{"half are waypoints", `pages: {` + ringRoad + `, d: {}, e: {}, f: {}}`, ``, "waypoint-page", "info waypoint-page", `3 6 "a" "b" "c"`},
		{"fewer than half are", `pages: {` + ringRoad + `, d: {}, e: {}, f: {}, g: {}}`, ``, "waypoint-page", "", ""},
		{"only two are", `pages: {` + ringRoad + `}, actions: {work: <on: a>}`, ``, "waypoint-page", "", ""},
		{
			"controls alike", onHome(`a: <`+button("Save")+`>, b: <`+button("Open")+`>`) + `, actions: {c: <on: home, ` + button(" SAVE ") + `>}`, ``, "",
			"error ambiguous-binding home", `"home.a" "c" Save`,
		},
		{"alike on two pages", `pages: {a: {actions: {x: <` + button("Go") + `>}}, b: {actions: {x: <` + button("Go") + `>}}}`, ``, "ambiguous-binding", "", ""},
		{"another gesture", onHome(`a: <` + button("Go") + `>, b: <binding: {kind: element, locator: {role: button, name: Go}, actuation: dblclick}>`), ``, "", "", ""},
		{"another menu", onHome(`a: <binding: {kind: element, locator: {role: menuitem, name: Go}, opener: {locator: {role: button, name: A}}}>,
			b: <binding: {kind: element, locator: {role: menuitem, name: Go}, opener: {locator: {role: button, name: B}}}>`), ``, "", "", ""},
		{"another role", onHome(`a: <` + button("Go") + `>, b: <binding: {kind: element, locator: {role: link, name: Go}}>`), ``, "", "", ""},
		{
			"tabs with no evidence",
			`pages: {home: {actions: {go: <binding: {kind: tab, target: home.t}>}, tabs: {t: {}, u: {}, v: {}, w: {areas: {x: {actions: {a: <>}}}}}}}`,
			``, "", "info unevidenceable-tab home", `"home.u" "home.v"`,
		},
		{"tabs on a page with no action", `pages: {home: {tabs: {t: {}}}}`, ``, "", "", ""},
		{
			"the order of the groups", `pages: {home: {tabs: {t: {}}, actions: {a: <writes: [w], ` + button("Go") + `>, b: <when: {k: {in: []}}, goTo: home, ` + button("Go") + `>}}}` + journey,
			``, "", "warning dangling-guard-key home.b k; error unsatisfiable-guard home.b k; warning uncompletable-journey trip home.b k; " +
				"info unconsumed-write home.a w; error ambiguous-binding home; info unevidenceable-tab home", "",
		},
	} {
		var got []string
		var last lint.Finding
		for _, f := range check(t, c.definition, c.options).Findings {
			if c.code == "" || f.Code == c.code {
				parts := []string{string(f.Severity), f.Code, f.Journey, f.Action, f.Page, strings.Join(f.Keys, ",")}
				got, last = append(got, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")), f
			}
			if f.Remedy == "" {
				t.Errorf("%s: %s has no remedy", c.name, f.Code)
			}
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
		testvalue.WantMention(t, c.name, last.Message, strings.Fields(c.mentions)...)
	}
}

func TestGuardsThatCanNeverHold(t *testing.T) {
	for conditions, why := range map[string]string{
		`in: [], gt: 2, lt: 1`: "empty", `gt: 2, lt: 1, eq: 5`: "gt 2 and lt 1", `gte: 1, lt: 1`: "gte 1 and lt 1", `gt: 1, lte: 1`: "gt 1 and lte 1",
		`eq: 1, ne: 1`: `"eq"`, `eq: 1, in: [2]`: `"eq"`, `in: [1, 2], notIn: [2, 1]`: `"in"`, `in: [1, 2], gt: 2`: `"in"`, `eq: NaN`: `"eq"`,
		`gte: 1, lte: 1`: "", `gt: b, lt: a`: "", `eq: '5', gt: 3`: "", `in: [1, 3], gt: 2`: "", `notIn: []`: "", `gt: 0, gte: 9, lt: 5`: "",
	} {
		findings := check(t, onHome(`a: <when: {j: {eq: 0}, k: {`+conditions+`}}>`), `initialState: [j, k]`).Findings
		if len(findings) != min(len(why), 1) {
			t.Errorf("%s: got %v", conditions, findings)
		} else if why != "" {
			testvalue.WantMention(t, conditions, findings[0].Message, `"k"`, why)
		}
	}
}
