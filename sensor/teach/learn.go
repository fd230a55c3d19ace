package teach

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

// Learnt is what some lessons suggest.
type Learnt struct {
	Notices  []Notice
	drafts   []*Draft
	showings []Showing
	// ofUse has the draft of each use of an agent's, by its id.
	ofUse map[string]*Draft
	// errors is the selector of the site's messages of error, or "".
	errors string
	// pages has every page that was seen.
	pages []*page
}

// Notice says why a gesture gave no draft.
type Notice struct {
	lesson       int
	gesture, why string
}

// Encode writes what the person is told.
func (n Notice) Encode(w value.Writer) {
	w.Value(value.Sparse(value.F("lesson", value.Int(n.lesson)), value.TextField("gesture", n.gesture), value.TextField("why", n.why)))
}

// Learn gives one draft for each action that was shown, in the order of first use, and then the ways around and the texts to read.
func Learn(lessons value.Value) *Learnt {
	r := readLessons(lessons)
	examples := examplesOf(r.gestures)
	s := siteOf(r, examples)
	l := &Learnt{errors: errorsOf(r.gestures), ofUse: map[string]*Draft{}, pages: s.pages}
	var entered []string
	for _, e := range examples {
		for _, entry := range e.entered() {
			entered = include(entered, entry)
		}
		e.notePersonal(s, entered)
		draft := e.draft
		if e.kind == "point" {
			draft = e.reading
		}
		d, why := draft(s)
		if e.kind != "point" {
			l.showings = append(l.showings, showingOf(e, d, lessons))
		}
		if d != nil {
			l.add(d)
			l.ofUse[e.use] = d
		} else {
			_, verb := e.actuation()
			l.Notices = append(l.Notices, Notice{e.lesson, verb + " " + text.Quote(e.personal.title(&e.control)), why})
		}
	}
	pages := l.pagesUsed()
	for _, p := range pages {
		l.addLink(s, p, entered)
	}
	pages = l.pagesUsed()
	for _, d := range l.drafts {
		d.on = keep(d.on, func(p *page) bool { return slices.Contains(pages, p) })
	}
	l.addVisits(pages)
	for _, p := range pages {
		l.addReadings(p, entered)
	}
	return l
}

func siteOf(r *reader, examples []*example) *site {
	s := &site{records: map[string]bool{}}
	var settled []*view
	for _, e := range examples {
		texts := e.entered()
		if e.list != nil {
			texts = append(texts, e.list.key.text)
		}
		s.noteNamed(e.gesture, texts)
		for _, v := range []*view{e.before, e.last()} {
			if !slices.Contains(settled, v) {
				settled = append(settled, v)
			}
		}
	}
	for i, v := range settled {
		s.noteCrumbs(v)
		for _, w := range settled[:i] {
			s.noteAlike(v, w)
		}
	}
	s.place(r.views, settled)
	return s
}

// add keeps one draft of an action. Of its examples, one that worked counts before one that did not.
func (l *Learnt) add(d *Draft) {
	i := slices.IndexFunc(l.drafts, func(known *Draft) bool { return known.Key() == d.Key() })
	if i < 0 {
		l.drafts = append(l.drafts, d)
		return
	}
	kept, other := l.drafts[i], d
	if cmp.Or(d.doubt()-kept.doubt(), d.check.rank-kept.check.rank) < 0 {
		kept, other = d, kept
	}
	if other.doubt() == kept.doubt() {
		kept.reconcile(other)
	}
	kept.lessons = append(kept.lessons, other.lessons...)
	slices.Sort(kept.lessons)
	if kept.title != "" && !strings.Contains(kept.gesture, other.title) {
		kept.gesture = strings.Replace(kept.gesture, kept.title, kept.title+" or "+other.title, 1)
	}
	kept.risky = kept.risky || other.risky
	l.drafts[i] = kept
}

// doubt is 0 for an example that plainly worked.
func (d *Draft) doubt() int {
	switch {
	case d.failed:
		return 2
	case d.cameBack:
		return 1
	}
	return 0
}

// reconcile drops what another example has shown to be chance. A write keeps its check: if that fails the outcome is only
// unknown, and with none a refusal that looks like any other page would pass for success.
func (d *Draft) reconcile(other *Draft) {
	if !d.sends && other.check.rank == d.check.rank && !value.Equal(other.check.declared, d.check.declared) {
		d.check = check{rank: d.check.rank}
	}
	if other.goesTo != nil && other.goesTo != d.goesTo {
		d.goesTo = nil
	}
	if other.sends && !value.Equal(other.request, d.request) {
		d.request = value.Undefined
	}
}

func (l *Learnt) pagesUsed() (pages []*page) {
	for _, d := range l.drafts {
		for _, p := range []*page{d.page, d.goesTo} {
			if p != nil && !slices.Contains(pages, p) {
				pages = append(pages, p)
			}
		}
	}
	return pages
}
