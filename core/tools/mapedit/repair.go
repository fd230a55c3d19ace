package mapedit

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/value"
)

// Repair gives an action the locator of one candidate of a backlog row's repair, counted from 0.
func Repair(authored, repair value.Value, choice int) (value.Value, error) {
	id, candidates := repair.Get("action").Str(), repair.Get("candidates").Items()
	if choice < 0 || choice >= len(candidates) || !candidates[choice].Get("locator").IsPlainObject() {
		return refuse("that is no repair. Give the repair of a row of the backlog, and the number of one of its candidates, counted from 0.")
	}
	path := slices.Concat(pathOf(authored, id), []string{"binding"}, repair.Get("path").Texts())
	if was := repair.Get("was"); !was.Given() || !value.Equal(At(authored, path...), was) {
		return refuse("the map no longer has the locator of " + text.Quote(id) + " that this repair was for. Try the action again for a new one.")
	}
	return checked(With(authored, path, candidates[choice].Get("locator")))
}
