package observe

import (
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/sensor/protocol"
)

const (
	// A page is left alone once this long has passed since a gesture.
	aloneAfterMs = 1500
	// What a page fetches as it starts says little of its habits, unless it does so again and again.
	startUpMs = 3000
	// Two requests that are closer than this are one burst.
	burstMs = 150
	// A page can make up addresses without end, so past this many what has been learnt is forgotten.
	mostLearnt = 500
)

// habit is what a page's earlier traffic says of a request.
type habit struct {
	ignored bool
	// routine says that the page makes it when left alone, and routineFails that it has then failed.
	routine, routineFails bool
	// foreign is for another site, from which the app has read no data.
	foreign bool
}

// traffic learns what a page sends when it is left alone, and which other sites its data comes from.
type traffic struct {
	ignore      []route.Pattern
	recurrences map[string]*recurrence
	dataHosts   map[string]bool
	// open holds the requests whose answers will teach something, by id.
	open map[int]protocol.Signal
}

type recurrence struct {
	routine, fails bool
	// at is when it was last seen, and idleSince when the gesture before that was.
	at, idleSince float64
}

func newTraffic(ignore []string) traffic {
	t := traffic{recurrences: map[string]*recurrence{}, dataHosts: map[string]bool{}, open: map[int]protocol.Signal{}}
	for _, written := range ignore {
		t.ignore = append(t.ignore, route.Parse(written))
	}
	return t
}

// keyOf is the same for requests that are alike. Segments with digits are taken for ids and cursors.
func keyOf(s protocol.Signal) string {
	segments := route.Segments(s.Path)
	for i, segment := range segments {
		if text.HasDigit(segment) && !s.MayWrite() {
			segments[i] = ":"
		}
	}
	return s.Method + " " + s.Host + "/" + strings.Join(segments, "/") + " " + s.Operation
}

func (t *traffic) classify(s protocol.Signal) (h habit) {
	if s.Kind != protocol.Sent {
		return h
	}
	segments := route.Segments(s.Path)
	h.ignored = s.Via == protocol.Blind || slices.ContainsFunc(t.ignore, func(p route.Pattern) bool { return p.Fits(segments) })
	if seen := t.recurrences[keyOf(s)]; seen != nil && !s.InGesture {
		h.routine, h.routineFails = seen.routine, seen.fails
	}
	h.foreign = s.Host != "" && !t.dataHosts[s.Host] && s.Via != protocol.Socket && s.GraphQL == ""
	return h
}

// learn takes a signal that the fires have heard. explained says that one of them has taken it for its own.
func (t *traffic) learn(s protocol.Signal, explained, anyOpen bool) {
	if len(t.recurrences)+len(t.open)+len(t.dataHosts) > mostLearnt {
		clear(t.recurrences)
		clear(t.open)
		clear(t.dataHosts)
	}
	switch s.Kind {
	case protocol.Sent:
		untouched := s.AgeMs-s.IdleMs < 1
		if !s.InGesture && (untouched || s.IdleMs > aloneAfterMs) {
			t.noteRecurrence(s, explained || anyOpen)
			t.open[s.ID] = s
		} else if s.Host != "" && !s.MayWrite() {
			s.InGesture = true
			t.open[s.ID] = s
		}
	case protocol.Answered:
		sent, known := t.open[s.ID]
		delete(t.open, s.ID)
		if known && sent.Host != "" && !sent.MayWrite() && s.Data {
			t.dataHosts[sent.Host] = true
		}
		if seen := t.recurrences[keyOf(sent)]; known && seen != nil && !sent.InGesture {
			seen.fails = seen.fails || s.Status == 0 || s.Status >= 400
		}
	default:
	}
}

// noteRecurrence counts a request as routine if it comes twice with no gesture between, or once when nothing explains it.
func (t *traffic) noteRecurrence(s protocol.Signal, explained bool) {
	seen := t.recurrences[keyOf(s)]
	if seen == nil {
		seen = &recurrence{}
		t.recurrences[keyOf(s)] = seen
	}
	idleSince := s.At - s.IdleMs
	again := seen.at != 0 && s.At-seen.at > burstMs && idleSince-seen.idleSince < burstMs
	seen.routine = seen.routine || again || !explained && s.AgeMs > startUpMs && s.IdleMs > 2*startUpMs
	if seen.at == 0 || s.At-seen.at > burstMs {
		seen.at, seen.idleSince = s.At, idleSince
	}
}
