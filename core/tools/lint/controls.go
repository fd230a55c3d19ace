package lint

import (
	"slices"
	"strings"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/value"
)

const howToSource = `Add it to the "writes" of the action that sets it, or list it in initialState or externalKeys. If it was renamed, rename it here too.`

func (l *linter) danglingKeys() {
	for id, action := range l.graph.Actions.All() {
		if keys := l.producible.lacking(action.Guard.Keys()); keys != nil {
			l.report(Finding{
				Code: "dangling-guard-key", Severity: l.unsourced, Action: id, Keys: keys, Remedy: howToSource,
				Message: "The guard of " + text.Quote(id) + " reads " + text.List(keys) + ", which nothing is known to set.",
			})
		}
	}
}

func (l *linter) unsatisfiableGuards() {
	for id, action := range l.graph.Actions.All() {
		for _, key := range action.Guard.Keys() {
			if why := whyNever(slices.DeleteFunc(slices.Clone(action.Guard), func(c filter.Condition) bool { return c.Key != key })); why != "" {
				l.report(Finding{
					Code: "unsatisfiable-guard", Severity: Error, Action: id, Keys: []string{key},
					Message: "The guard of " + text.Quote(id) + " can never hold on " + text.Quote(key) + ": " + why + ".",
					Remedy:  `Correct its "when", or that of a container around it.`,
				})
			}
		}
	}
}

// whyNever takes the conditions on one key, and returns "" unless no value can meet them all.
func whyNever(conditions filter.Filter) string {
	first := func(ops ...filter.Op) filter.Condition {
		for _, op := range ops {
			if at := slices.IndexFunc(conditions, func(c filter.Condition) bool { return c.Op == op }); at >= 0 {
				return conditions[at]
			}
		}
		return filter.Condition{}
	}
	if in := first(filter.In); in.Op != "" && len(in.Operand.Entries().Items()) == 0 {
		return `its "in" list is empty`
	}
	lower, upper := first(filter.Gt, filter.Gte), first(filter.Lt, filter.Lte)
	if low, high := lower.Operand, upper.Operand; low.Kind() == value.KindNumber && high.Kind() == value.KindNumber &&
		(low.Num() > high.Num() || low.Num() == high.Num() && (lower.Op == filter.Gt || upper.Op == filter.Lt)) {
		return "no number is both " + string(lower.Op) + " " + low.Text() + " and " + string(upper.Op) + " " + high.Text()
	}
	named := first(filter.Eq, filter.In)
	candidates := []value.Value{named.Operand}
	if named.Op == filter.In {
		candidates = named.Operand.Entries().Items()
	}
	meetsAll := func(v value.Value) bool {
		return !slices.ContainsFunc(conditions, func(c filter.Condition) bool { return !c.Holds(v) })
	}
	if named.Op != "" && !slices.ContainsFunc(candidates, meetsAll) {
		return "no value that " + text.Quote(string(named.Op)) + " allows (" + named.Operand.Literal() + ") meets its other conditions"
	}
	return ""
}

func (l *linter) unconsumedWrites() {
	read := keySet{}
	for _, action := range l.graph.Actions.All() {
		read.add(action.Guard.Keys())
	}
	for _, journey := range l.graph.Journeys.All() {
		read.add(journey.Precondition.Keys())
	}
	for id, action := range l.graph.Actions.All() {
		if keys := read.lacking(action.Writes); keys != nil {
			l.report(Finding{
				Code: "unconsumed-write", Severity: Info, Action: id, Keys: keys,
				Message: text.Quote(id) + " writes " + text.List(keys) + ", which no guard or journey reads.",
				Remedy:  "That is fine for a key that is only shown. Otherwise a guard may be missing, or spell it differently.",
			})
		}
	}
}

func (l *linter) ambiguousBindings() {
	for _, page := range l.graph.Pages.Keys() {
		var alike ordered.Map[string, []string]
		for id, action := range l.graph.Actions.All() {
			if key := bindingKey(action, page); key != "" {
				alike.Set(key, append(alike.Get(key), id))
			}
		}
		for _, ids := range alike.All() {
			if len(ids) > 1 {
				locator := l.graph.Actions.Get(ids[0]).Binding.Get("locator")
				l.report(Finding{
					Code: "ambiguous-binding", Severity: Error, Page: page,
					Message: "On " + text.Quote(page) + ", " + text.List(ids) + " are all bound to the " + describe(locator) + ", so a gesture on it fits each.",
					Remedy:  `Give the controls different names, or tell them apart with "within" or a container's "element".`,
				})
			}
		}
	}
}

func describe(locator value.Value) string {
	if !locator.Get("name").IsString() {
		return "element with the text " + locator.Get("text").Literal()
	}
	return locator.Get("role").Text() + " named " + locator.Get("name").Literal()
}

// bindingKey is the same for bindings that find the same elements by name or text. It is "" for any other binding.
func bindingKey(action *graph.Action, page string) string {
	locator := action.Binding.Get("locator")
	if !action.OfferedOn(page) || action.GestureKind() != "element" || !locator.Get("name").IsString() && !locator.Get("text").IsString() {
		return ""
	}
	key := locator.Pick("role", "nameMatches", "text", "selector", "within").Literal() + strings.ToLower(text.Trim(locator.Get("name").Str()))
	// The other actuations can all come of one click or one edit.
	if how := action.Control.Actuation; slices.Contains([]string{"dblclick", "rightclick", "hover", "drag"}, how) {
		key += "\n" + how + action.Binding.Pick("to", "at").Literal()
	}
	key += "\n" + action.Binding.Get("opener").Get("locator").Literal()
	for node := action.NodeOn(page); node != nil && node.Parent != nil; node = node.Parent {
		if node.Element != nil || node.Rows != nil {
			return key + "\n" + node.Path
		}
	}
	return key
}
