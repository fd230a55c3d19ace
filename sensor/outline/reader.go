package outline

import (
	"slices"
	"strings"

	"footfall/core/session"
	"footfall/sensor/protocol"
)

// Source is a live page.
type Source interface {
	Transcribe(answer func(protocol.Transcribed, error))
}

// Reader implements session.Outliner.
type Reader struct {
	source Source
	masker Masker
	now    func() float64
	refs   *refs
	// last is the transcript from which the refs were last assigned.
	last protocol.Transcribed
	// told has the lines of the page as it was when an agent last got some, or nil.
	told []string
}

// NewReader returns a reader that has read nothing yet.
func NewReader(source Source, masker Masker, now func() float64) *Reader {
	return &Reader{source: source, masker: masker, now: now}
}

// Page reads the page as it is now, and gives its controls their refs.
func (r *Reader) Page(answer func(*Page, *session.OutlineRefusal)) {
	r.source.Transcribe(func(source protocol.Transcribed, err error) {
		if err != nil || source.Text == "" {
			answer(nil, &session.OutlineRefusal{Reason: session.PageUnreadable, Why: "The page did not answer. It may be loading: try again."})
			return
		}
		answer(r.outlineOf(source), nil)
	})
}

func (r *Reader) outlineOf(source protocol.Transcribed) *Page {
	if r.refs == nil || source.Document != r.last.Document {
		// The time counts too, since a session may start again in the same document.
		r.told, r.refs = nil, newRefs(digestOf(source.Document).and(digest(r.now())+1))
	}
	p := Read(source, r.masker)
	r.refs.assign(p.Controls)
	r.last = source
	return p
}

func (r *Reader) remember(all []printed) {
	r.told = make([]string, len(all))
	for i, p := range all {
		r.told[i] = p.text
	}
}

// Read implements session.Outliner.
func (r *Reader) Read(q session.OutlineQuery, answer func(session.OutlinePart, *session.OutlineRefusal)) {
	r.Page(func(p *Page, refusal *session.OutlineRefusal) {
		if refusal != nil {
			answer(session.OutlinePart{}, refusal)
			return
		}
		lines := p.print()
		listed := unfolded(lines)
		r.remember(listed)
		if q.Ref == "" && strings.TrimSpace(q.Find) == "" {
			lines = listed
		}
		if q.Ref != "" {
			c := p.byRef(q.Ref)
			if c == nil {
				answer(session.OutlinePart{}, staleRef())
				return
			}
			lines = partAround(lines, c)
		}
		if strings.TrimSpace(q.Find) != "" {
			lines = matching(lines, q.Find)
			if lines == nil {
				lines = []printed{{text: "(No line has all those words.)"}}
			}
			if p.Cut {
				lines = slices.Insert(lines, 0, printed{text: cutNote})
			}
		}
		answer(withLandmarks(partOf(lines, q.From, q.Room), listed, q.Room.Known), nil)
	})
}

// Changes implements session.Outliner. If they do not all fit, Next is 0 and the last line says so.
func (r *Reader) Changes(room session.OutlineRoom, answer func(session.OutlinePart, *session.OutlineRefusal)) {
	r.Page(func(p *Page, refusal *session.OutlineRefusal) {
		if refusal != nil {
			answer(session.OutlinePart{}, refusal)
			return
		}
		all := unfolded(p.print())
		lines, isNew := changed(all, r.told)
		r.remember(all)
		if isNew {
			answer(withLandmarks(firstPart(all, room), all, room.Known), nil)
			return
		}
		const more = "\n(More has changed: read the page.)"
		room.Most -= room.Cost(more)
		part := partOf(lines, 0, room)
		if part.Next != 0 {
			part = session.OutlinePart{Text: part.Text + more}
		}
		answer(withLandmarks(part, all, room.Known), nil)
	})
}

// Resolve implements session.Outliner.
func (r *Reader) Resolve(targets []session.Target, answer func([]session.Resolved, *session.OutlineRefusal)) {
	r.Page(func(p *Page, refusal *session.OutlineRefusal) {
		if refusal != nil {
			answer(nil, refusal)
			return
		}
		all := make([]session.Resolved, len(targets))
		for i, target := range targets {
			c, refusal := p.find(target)
			if refusal != nil {
				refusal.Target = i
				answer(nil, refusal)
				return
			}
			all[i] = p.resolved(c)
		}
		answer(all, nil)
	})
}

// Elements implements session.Outliner. A page that reads as it did last time needs no new outline.
func (r *Reader) Elements(refs []string, answer func([]int)) {
	r.source.Transcribe(func(source protocol.Transcribed, err error) {
		elements := make([]int, len(refs))
		if err == nil && source.Text != "" {
			if source.Text != r.last.Text || source.Href != r.last.Href || source.Document != r.last.Document {
				r.outlineOf(source)
			}
			for i, ref := range refs {
				elements[i] = r.refs.elementOf(ref)
			}
		}
		answer(elements)
	})
}

// AfterTicking implements session.Outliner.
func (r *Reader) AfterTicking(ref string, count int) int {
	before, isKept := r.refs.unticked[ref]
	for _, k := range r.refs.known[:r.refs.present] {
		if isKept && k.element == before.element && k.identity.selection == before.identity.selection && k.identity.selected == count {
			return k.element
		}
	}
	return 0
}
