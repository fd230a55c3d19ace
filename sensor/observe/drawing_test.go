package observe_test

import (
	"testing"

	"footfall/sensor/internal/fakepage"
)

func TestAPageThatIsSlowToDrawIsNotTakenForADeadOne(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		b := open(t, late, button+rowCheck)
		b.drive("save", func() { b.DrawingUntil = b.Host.Time + 1900 })
		b.after(1850, "pending")
		b.show(row)
		b.after(400, "performed")
	})
}

func TestAPageThatIsAlwaysAtWorkIsWaitedForOnce(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		b := open(t, late, button)
		b.drive("save", func() {
			b.DrawingUntil = b.Host.Time + 60_000
			b.show(row)
		})
		b.after(2400, "performed")
	})
}
