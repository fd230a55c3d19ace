package mapedit

import (
	"errors"
	"slices"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

// RunOf takes fires from history, in the order in which they happened. All must have been performed.
func RunOf(w *world.World, ids []string) ([]*world.Record, error) {
	var fires []*world.Record
	for _, id := range ids {
		fire := w.Record(id)
		switch {
		case fire == nil || !fire.Cause.Fired():
			return nil, errors.New(host.Prefix + "history has no action with the id " + text.Quote(id) + ". It may be too old: do the task again.")
		case fire.Status() != world.Performed:
			return nil, errors.New(host.Prefix + text.Quote(fire.Cause.Does) + " is " + string(fire.Status()) + ", and a routine takes only steps that were performed. Leave it out.")
		}
		fires = append(fires, fire)
	}
	slices.SortFunc(fires, func(a, b *world.Record) int { return a.Number - b.Number })
	return slices.Compact(fires), nil
}

// CheckIdle fails while the driver is at work on an action, since a map that lacks its id could not say what came of that.
func CheckIdle(w *world.World, id string) error {
	for _, fire := range w.KeptFires() {
		if fire.Cause.ActionID == id && fire.Driven && !fire.AtRest() {
			return errors.New(host.Prefix + text.Quote(id) + " is running. Change it once it has ended.")
		}
	}
	return nil
}

// ShownBy gives the step that a fire of a declared action stands for.
func ShownBy(fire *world.Record) Shown {
	shown := Shown{Action: fire.Cause.ActionID}
	if fire.Instance != nil {
		shown.Row = *fire.Instance
	}
	if !fire.Payload.IsNullish() && !fire.Payload.Is("") && !value.Equal(fire.Payload, value.Object()) {
		shown.Keys = append([]string{}, fire.Payload.Keys()...)
	}
	return shown
}
