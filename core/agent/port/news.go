package port

import (
	"strconv"

	"footfall/core/value"
)

// pictureKeys are the fields of whats_here that another answer repeats when they have changed.
var pictureKeys = []string{"actions", "pageText", "journeys"}

// picture is the page as whats_here would give it. It is not a look: a write whose outcome is unknown stays held.
func (p *Port) picture() *Result {
	r := &Result{}
	edges := p.session.Available().Edges
	r.set("actions", value.Array(append(p.routineRows(edges, nil), value.Of(p.actionRows(edges, 0)).Items()...)...))
	r.set("pageText", value.Object())
	r.setValue("pageText", p.session.PageText())
	r.set("journeys", value.Of(value.All(p.journeyRows())))
	return r
}

// putNews adds the parts of the page that differ from what the client was last shown, and notes what it has now been shown.
func (c *call) putNews(r *Result) {
	s, reader := c.server.session, c.Client+c.Instance
	shown := make([]string, len(pictureKeys))
	copy(shown, s.ShownTo(reader))
	if c.landmarks == nil {
		c.landmarks = c.knownLandmarks()
	}
	shown = append(shown, c.landmarks...)
	switch {
	case c.news != nil:
		c.port.locate(r)
		page := value.Of(c.news)
		for i, key := range pictureKeys {
			now := digest(page.Get(key))
			switch {
			case now == shown[i] || r.has(key): // A refusal may use the key for a list of its own.
			case r.has("stepsDone") && key != "pageText": // A routine is a whole task, so its caller seldom needs them.
				r.setBool("actionsChanged", true)
			default:
				r.set(key, page.Get(key))
				shown[i] = now
			}
		}
	case c.first.Get("facts").Given():
		for i, key := range pictureKeys {
			shown[i] = digest(c.first.Get(key))
		}
	case !c.first.Get("outline").Given():
		return
	}
	s.NoteShown(reader, shown)
}

// knownLandmarks are kept after the digests of the picture, so they outlast the document.
func (c *call) knownLandmarks() []string {
	shown := c.server.session.ShownTo(c.Client + c.Instance)
	return shown[min(len(shown), len(pictureKeys)):]
}

// digest is a 64-bit FNV-1a of a list or an object, or "" if that is empty or absent.
func digest(part value.Value) string {
	if len(part.Items()) == 0 {
		return ""
	}
	sum := uint64(14695981039346656037)
	for _, b := range []byte(part.Literal()) {
		sum = (sum ^ uint64(b)) * 1099511628211
	}
	return strconv.FormatUint(sum, 36)
}
