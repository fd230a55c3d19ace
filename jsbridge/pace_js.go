package jsbridge

import "runtime"

const (
	callsBetweenPacing = 256
	// leastGarbage may always gather. A heap up to fullSession gets no more, and a larger one three times its excess.
	leastGarbage, fullSession = 18 << 20, 24 << 20
	// loaderPercent is the GOGC that the loader sets. Go collects by itself once the heap has grown by that much.
	// It does that bit by bit, which is slow on one thread, so the figure is high enough for the pacer to come first.
	loaderPercent = 800
)

// pacer collects sooner than Go would, to keep one full session small, since WebAssembly never gives memory back.
// No fixed GOGC can do that and also spare other heaps from frequent collections, and runtime/debug would link fmt.
type pacer struct {
	calls int
	stats runtime.MemStats
}

var pace pacer

func (p *pacer) tick() {
	p.calls++
	if p.calls%callsBetweenPacing == 0 {
		p.collectIfDue()
	}
}

func (p *pacer) collectIfDue() {
	runtime.ReadMemStats(&p.stats)
	live := p.stats.NextGC * 100 / (100 + loaderPercent)
	garbage := max(leastGarbage, 3*(max(live, fullSession)-fullSession))
	if p.stats.HeapAlloc > live+garbage {
		runtime.GC()
	}
}
