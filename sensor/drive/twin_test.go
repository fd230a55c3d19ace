package drive_test

import (
	"testing"

	"footfall/core/world"
	"footfall/sensor/internal/fakepage"
)

func TestAQueuedTwinIsNotDrivenOnceTheFirstEndsUnknown(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := start(t, late, onePage(bound("it", on("click"), "")), `{}`, `<a id="x"/>`)
		first, twin := r.fire("p.it", ""), r.fire("p.it", "")
		r.NoteWrite(first)
		r.Undo(first.ID, world.Superseded)
		r.want(twin, "", "refused OUTCOME_UNKNOWN")

		r.NoteLook()
		r.fire("p.it", "")
		r.Host.Advance(5000)
		if r.Touches() == "" {
			t.Error("nothing was touched after a look")
		}
	})
}
