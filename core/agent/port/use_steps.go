package port

import (
	"slices"

	"footfall/core/value"
)

// covers is the key under which a step says how many of the caller's it stands for. It is no argument of any tool.
const covers = " covers"

const sendTheRest = "The steps before this one were performed. Once the person has approved, send only this step and those after it, with confirm:true."

// joinForms makes one use of the steps that set fields and the click that follows them, so that one card can show them all.
func joinForms(steps []value.Value) (joined []value.Value) {
	var fields []value.Field
	var first value.Value
	count := 0
	flush := func(last value.Value) {
		own := last.Select(func(key string, _ value.Value) bool { return key != "fields" }).Fields()
		joined = append(joined, value.Object(append(own, value.F("fields", value.Object(fields...)), value.F(covers, value.Int(count)))...))
		fields, count = nil, 0
	}
	end := func() {
		if count == 1 {
			joined, fields, count = append(joined, first), nil, 0
		} else if count > 1 {
			flush(first.Pick("confirm").Defined())
		}
	}
	for _, step := range steps {
		set, isFinal := fieldsOfStep(arguments{step})
		repeats := slices.ContainsFunc(set, func(f value.Field) bool {
			return slices.ContainsFunc(fields, func(other value.Field) bool { return other.Key == f.Key })
		})
		if repeats || set == nil && !isFinal {
			end()
		}
		if set == nil && !isFinal || isFinal && count == 0 {
			joined = append(joined, step)
			continue
		}
		if count == 0 {
			first = step
		}
		fields, count = append(fields, set...), count+1
		if isFinal {
			flush(step)
		}
	}
	end()
	return joined
}

// fieldsOfStep gives the values that a step sets, and says whether it then clicks or presses. It gives neither for any other step.
func fieldsOfStep(step arguments) (set []value.Field, isFinal bool) {
	if toolOfStep(step.Value) != useControlTool || step.text("to") != "" {
		return nil, false
	}
	key, gesture, given := step.text("ref"), step.text("gesture"), useInput(step)
	if key == "" {
		key = step.text("name")
	}
	if fields := parsed(step.Get("fields")); fields.IsPlainObject() {
		set = fields.Fields()
	} else if fields.Truthy() {
		return nil, false
	}
	switch {
	case key == "" && gesture == "":
		return set, false
	case gesture == "press" || !given.Given() && (gesture == "" || gesture == "click"):
		return set, true
	case given.Given() && step.text("in") == "" && step.text("dialog") == "" && slices.Contains([]string{"", "type", "select", "check"}, gesture):
		return append(set, value.F(key, given)), false
	}
	return nil, false
}

// withConfirm passes a call's confirm on to each of its steps that goes beyond the map.
func withConfirm(steps []value.Value) []value.Value {
	steps = slices.Clone(steps)
	for i, step := range steps {
		if toolOfStep(step) != doActionTool && !step.Owns("confirm") {
			steps[i] = value.Object(append(step.Fields(), value.F("confirm", value.Bool(true)))...)
		}
	}
	return steps
}

// spread gives each step that was joined to others a line with their outcome.
func spread(lines, steps []value.Value) (all []value.Value) {
	for i, line := range lines {
		brief := line.Pick("effectStatus", "judgment", "sent").Defined()
		all = append(all, slices.Repeat([]value.Value{brief}, min(max(int(steps[i].Get(covers).Num()), 1), mostSteps)-1)...)
		all = append(all, line)
	}
	return all
}

// terse leaves out the descriptions of arguments that another tool has given.
func terse(arguments []value.Field) []value.Field {
	for i := range arguments {
		arguments[i].Value = arguments[i].Value.Pick("type")
	}
	return arguments
}
