package jsbridge

import (
	"footfall/core/tools/mapedit"
	"footfall/core/value"
)

// saveRoutine takes a map, and {name, does, fires}, where fires are ids from the session's history.
func saveRoutine(sc *scope, args arguments) (value.Encoder, error) {
	get := args.at(1).Get
	fires, err := mapedit.RunOf(sc.session.World(), get("fires").Texts())
	if err != nil {
		return nil, err
	}
	var run []mapedit.Shown
	for _, fire := range fires {
		run = append(run, mapedit.ShownBy(fire))
	}
	return mapedit.AddRoutine(args.at(0), get("name").Str(), get("does").Str(), run)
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
