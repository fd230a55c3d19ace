package drive

import (
	"math"

	"footfall/core/base/text"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

const (
	// mostSteps is how many keys a slider is sent.
	mostSteps = 2000
	// stepsWorthAPage is the distance from which Page Up and Page Down are tried.
	stepsWorthAPage = 20
)

// keyPair is the key that raises a value and the one that lowers it, with the size of their step once that is known.
type keyPair struct {
	up, down string
	step     float64
}

// slide is the moving of a slider or spin button that the app draws.
type slide struct {
	*run
	sought sought
	// arrows has the pairs that have not yet proved dead. page is nil once that pair has.
	arrows []keyPair
	page   *keyPair
	to     float64
	steps  int
}

func isStepped(e *protocol.Element) bool {
	return !e.TakesText() && (e.Role() == "slider" || e.Role() == "spinbutton")
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

// stepTo moves a control by keys, since a click would set it to wherever the pointer is.
// If its steps miss the value, it is moved back to where it was.
func (r *run) stepTo(s sought, f protocol.Found, key string, wanted value.Value, then func()) {
	words, _ := protocol.TextOf(wanted)
	to, field := text.ToNumber(words), f.Field
	switch {
	case text.IsBlank(words) || math.IsNaN(to):
		r.end(unusableFor(key, "takes a number"))
	case !field.Now.Given():
		r.end(unusableFor(key, "does not say what its value is"))
	case field.Min.Given() && to < field.Min.Num():
		r.end(unusableFor(key, "takes no less than "+field.Min.Text()))
	case field.Max.Given() && to > field.Max.Num():
		r.end(unusableFor(key, "takes no more than "+field.Max.Text()))
	default:
		m := &slide{run: r, sought: s, to: to, page: &keyPair{up: "PageUp", down: "PageDown"}}
		m.arrows = []keyPair{{up: "ArrowRight", down: "ArrowLeft"}, {up: "ArrowUp", down: "ArrowDown"}}
		if f.Element.Role() == "spinbutton" {
			m.arrows = m.arrows[1:]
		}
		m.approach(f, func(now protocol.Found) {
			if near(now.Field.Now.Num(), to) {
				r.note(s, f, key, wanted, func(now []protocol.Found) bool { return near(now[0].Field.Now.Num(), to) })
				then()
				return
			}
			m.to, m.steps = field.Now.Num(), 0
			m.approach(now, func(back protocol.Found) {
				refusal := unusableFor(key, "cannot be moved to "+words+" by keys, and stops at "+now.Field.Now.Text())
				if r.made && !near(back.Field.Now.Num(), m.to) {
					refusal.Reason = settle.ValueDiffers
				}
				r.end(refusal)
			})
		})
	}
}

// approach presses keys until the value is reached, or no key brings it nearer.
func (m *slide) approach(f protocol.Found, then func(protocol.Found)) {
	from := f.Field.Now.Num()
	if near(from, m.to) || len(m.arrows) == 0 || m.steps == mostSteps {
		then(f)
		return
	}
	m.steps++
	pair, distance := &m.arrows[0], math.Abs(m.to-from)
	if m.page != nil && pair.step > 0 && distance >= max(m.page.step, stepsWorthAPage*pair.step) {
		pair = m.page
	}
	name := pair.up
	if m.to < from {
		name = pair.down
	}
	m.press(f, name, func(now protocol.Found) {
		at, untried := now.Field.Now.Num(), pair.step == 0
		pair.step = max(pair.step, math.Abs(at-from))
		switch wrongWay := (at > from) != (m.to > from); {
		case pair == m.page && (at == from || wrongWay):
			m.page = nil
		case at == from && untried && pair.up == "ArrowRight":
			// At an end of its track, a slider that runs from the right moves only for the other key.
			m.arrows = append(m.arrows[1:], keyPair{up: pair.down, down: pair.up})
		case at == from && untried:
			m.arrows = m.arrows[1:]
		case at != from && wrongWay && untried:
			pair.up, pair.down = pair.down, pair.up
		case at == from || wrongWay || pair != m.page && (at > m.to) != (from > m.to):
			then(now)
			return
		}
		m.approach(now, then)
	})
}

// press sends a key, and gives the value time to move.
func (m *slide) press(f protocol.Found, name string, then func(protocol.Found)) {
	s := m.sought
	m.touchOrRefind(s, f, protocol.Touch{Move: protocol.Press, Key: protocol.Key{Name: name}}, func(pressed protocol.Found) {
		moved := &entry{sought: s, before: pressed, holds: func(now []protocol.Found) bool { return now[0].Field.Now.Num() != f.Field.Now.Num() }}
		m.judge(moved, mostReadBacks, func(now []protocol.Found, _ bool) { then(append(now, f)[0]) })
	})
}
