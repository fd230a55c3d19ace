package port

import (
	"slices"

	"footfall/core/session"
	"footfall/core/value"
)

// covers is the key under which a step says how many of the caller's it stands for. It is no argument of any tool.
const covers = " covers"

// targets is the key under which a joined step has the name, role and in of each field that a step of its own had named.
const targets = " targets"

const sendTheRest = "Tell the person, and send only this step and those after it, with confirm:true. " +
	"A use then waits for their answer."

// joinForms makes one use of the steps that set fields and the click that follows them, so that one card can show them all.
func joinForms(steps []value.Value) (joined []value.Value) {
	var fields, named []value.Field
	var first value.Value
	count, declines := 0, false
	flush := func(last value.Value) {
		step := resultOf(last)
		step.set("fields", value.Object(fields...))
		step.set(covers, value.Int(count))
		step.setFlag("decline", declines)
		if named != nil {
			step.set(targets, value.Object(named...))
		}
		joined, fields, count = append(joined, value.Of(step)), nil, 0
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
			first, named, declines = step, nil, false
		}
		fields, count, declines = append(fields, set...), count+1, declines || step.Get("decline").IsTrue()
		if args := (arguments{step}); !isFinal && args.text("ref") == "" && args.text("role")+args.text("in") != "" {
			named = append(named, value.F(keyOfStep(args), step.Pick("name", "role", "in").Defined()))
		}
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
	key, gesture, given := keyOfStep(step), step.text("gesture"), useInput(step)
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
	case given.Given() && step.text("dialog") == "" && slices.Contains([]string{"", "type", "select", "check"}, gesture):
		return append(set, value.F(key, given)), false
	}
	return nil, false
}

// keyOfStep tells a step's control from those of the other steps.
func keyOfStep(step arguments) string {
	if step.text("ref") != "" || step.text("name") == "" {
		return step.text("ref")
	}
	if step.text("in") != "" {
		return step.text("name") + " in " + step.text("in")
	}
	return step.text("name")
}

// targetsOf reads what joinForms has put under targets.
func targetsOf(step arguments) map[string]session.Target {
	all := map[string]session.Target{}
	for _, f := range step.Get(targets).Fields() {
		named := arguments{f.Value}
		all[f.Key] = session.Target{Name: named.text("name"), Role: named.text("role"), In: named.text("in"), Field: true}
	}
	return all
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
