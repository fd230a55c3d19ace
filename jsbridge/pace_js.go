package jsbridge

import (
	"runtime"
	_ "unsafe" // For go:linkname.
)

// This is debug.SetGCPercent, whose package would link fmt.
//
//go:linkname setGCPercent runtime/debug.setGCPercent
func setGCPercent(percent int32) int32

const (
	callsBetweenPacing = 1024
	// leastGarbage may always gather. A heap up to fullSession gets no more, and a larger one three times its excess.
	leastGarbage, fullSession = 18 << 20, 24 << 20
	// highestPercent is what the loader starts with. It also puts the first collection at 16 MB.
	highestPercent = 400
)

// pacer keeps one full session small, since WebAssembly never gives memory back. No fixed percentage can do
// that and also spare a much larger heap from frequent collections.
type pacer struct {
	calls   int
	percent uint64
	stats   runtime.MemStats
}

var pace = pacer{percent: highestPercent}

func (p *pacer) tick() {
	if p.calls++; p.calls%callsBetweenPacing == 0 {
		p.adjust()
	}
}

func (p *pacer) adjust() {
	collections := p.stats.NumGC
	if runtime.ReadMemStats(&p.stats); p.stats.NumGC == collections {
		return
	}
	live := p.stats.NextGC * 100 / (100 + p.percent)
	garbage := max(leastGarbage, 3*(max(live, fullSession)-fullSession))
	p.percent = min(100*garbage/live, highestPercent)
	setGCPercent(int32(p.percent))
}
