package jsbridge

import (
	"footfall/core/tools/mapedit"
	"footfall/core/value"
	"footfall/sensor/teach"
)

// saveRoutine takes a map, and {name, does, fires}, where fires are ids from the session's history or from shownSteps.
func saveRoutine(sc *scope, args arguments) (value.Encoder, error) {
	get := args.at(1).Get
	return sc.learnt().SaveRoutine(args.at(0), sc.session.World(), get("name").Str(), get("does").Str(), get("fires").Texts())
}

// shownSteps takes a map, and lists what a person has taught that could be a routine's step.
func shownSteps(sc *scope, args arguments) (value.Encoder, error) {
	return value.All(sc.learnt().ShownByPerson(args.at(0), sc.session.World())), args.at(0).Readable()
}

func (sc *scope) learnt() *teach.Learnt {
	if sc.lessons == nil {
		return teach.Learn(value.Array())
	}
	return sc.learn()
}

// editRoutine takes a map, a routine's name, and {name, does}.
func editRoutine(_ *scope, args arguments) (value.Encoder, error) {
	return mapedit.EditRoutine(args.at(0), args.text(1), args.at(2).Get("name").Str(), args.at(2).Get("does").Str())
}

// removeRoutine takes a map and a routine's name.
func removeRoutine(_ *scope, args arguments) (value.Encoder, error) {
	return mapedit.RemoveRoutine(args.at(0), args.text(1))
}

// repairMap takes a map, a repair, and the number of a candidate.
func repairMap(_ *scope, args arguments) (value.Encoder, error) {
	return mapedit.Repair(args.at(0), args.at(1), countOr(args.at(2), -1))
}
