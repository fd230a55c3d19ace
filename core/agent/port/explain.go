package port

import "strings"

// explanation is a fixed text. A full result carries its text. A compact port says it once instead,
// in a tool's description, if its topic was known to come up when the port was made.
type explanation struct {
	topic topic
	// cue is the field or word by which a reader knows that it applies.
	cue string
	// code tells apart those that share a cue. A compact result carries it in place of the text.
	code string
	text string
}

// topic is a set of circumstances in which an explanation can be needed. The empty set stands for any.
type topic uint16

const (
	gatedPort topic = 1 << iota
	ungatedPort
	remotePort
	approvals
	freshness
	principals
	effects
	pageText
	exploring
)

func (t *topic) add(applies bool, more topic) {
	if applies {
		*t |= more
	}
}

func (t topic) covers(needed topic) bool { return t&needed == needed }

// words returns what a result says for an explanation, which may be nothing.
func (p *Port) words(e *explanation) string {
	if p.toolSet.explained[e] {
		return e.code
	}
	return e.text
}

func (p *Port) explain(r *Result, key string, e *explanation) { r.setText(key, p.words(e)) }

// missing answers a call that lacks an argument. A compact port has one explanation for them all.
func (p *Port) missing(reason string, e *explanation) *Result {
	r := mistake(reason)
	if !p.toolSet.explained[&anyMistake] {
		r.setString("why", e.text)
	}
	return r
}

// glossary returns lines for a tool's description, and notes them as explained.
func (m *toolSet) glossary(entries []*explanation) string {
	var lines strings.Builder
	for _, e := range entries {
		if !m.topics.covers(e.topic) {
			continue
		}
		if lines.WriteString("\n" + e.cue); e.code != "" {
			lines.WriteString(" (" + e.code + ")")
		}
		lines.WriteString(": " + e.text)
		m.explained[e] = true
	}
	return lines.String()
}
