package drive

import (
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/secrecy"
	"footfall/core/graph"
	"footfall/sensor/protocol"
)

// leadsTo reports whether the use's address is an action's: that of its binding, of its controls' links now or earlier, or of its request.
func (p *planning) leadsTo(action *graph.Action, links []protocol.Address) bool {
	if p.address == nil {
		return false
	}
	routes := p.session.GatedAddresses(action.ID)
	if action.Request != nil && (action.Request.Method == "GET" || p.sentForm() != nil || p.own != nil && p.own.Marks != nil) {
		routes = append(routes, action.Request.Path)
	}
	if href, isOwn := ownHref(action, p.here.Origin); isOwn {
		routes = append(routes, href)
	} else if page := p.session.Graph().Pages.Get(action.GoTo); page != nil && page.Route != nil && p.session.Surface().ByRouter(action, nil) {
		routes = append(routes, *page.Route)
	}
	for _, link := range links {
		routes = append(routes, link.Unmasked())
	}
	return slices.ContainsFunc(routes, func(written string) bool { return covers(written, p.address.Unmasked()) })
}

// ownHref gives the address of a url binding, without the origin.
func ownHref(action *graph.Action, origin string) (href string, given bool) {
	href = strings.TrimPrefix(action.Binding.Get("href").Str(), origin)
	return href, action.Control.Kind == "url" && href != "" && !strings.Contains(href, "://")
}

// covers reports whether a server or a router might take an address for a route, however it is spelt. The address may have more of a query.
func covers(written, address string) bool {
	wanted, given := spell(written), spell(address)
	if wanted.inFragment {
		return fitsPart(wanted.fragment, given.fragment)
	}
	if !strings.HasPrefix(written, "/") && len(wanted.path.segments) > 0 { // It is relative to whichever page offers it.
		given.path.segments = given.path.segments[max(len(given.path.segments)-len(wanted.path.segments), 0):]
	}
	return fitsPart(wanted.path, given.path) || len(given.fragment.segments) > 0 && fitsPart(wanted.path, given.fragment)
}

type addressPart struct{ segments, pairs []string }

type spelling struct {
	path, fragment addressPart
	inFragment     bool
}

// spell takes an address apart, without its case, its escapes and what a server drops from a segment.
func spell(address string) spelling {
	path, fragment, _ := strings.Cut(address, "#")
	fragment = strings.TrimPrefix(fragment, "!")
	if !strings.HasPrefix(fragment, "/") && path != "" {
		fragment = ""
	}
	return spelling{spellPart(path), spellPart(fragment), fragment != ""}
}

func spellPart(written string) (part addressPart) {
	plain := func(s string) string { return strings.ToLower(route.Unescape(route.Unescape(s))) }
	path, query, _ := strings.Cut(written, "?")
	for _, segment := range strings.FieldsFunc(plain(path), func(r rune) bool { return r == '/' || r == '\\' }) {
		segment, _, _ = strings.Cut(segment, ";")
		switch segment = strings.TrimSpace(segment); segment {
		case "", ".":
		case "..":
			part.segments = part.segments[:max(len(part.segments)-1, 0)]
		default:
			part.segments = append(part.segments, segment)
		}
	}
	for _, pair := range strings.FieldsFunc(query, func(r rune) bool { return r == '&' }) {
		part.pairs = append(part.pairs, plain(strings.ReplaceAll(pair, "+", " ")))
	}
	return part
}

// isMasked is true of a spelt part that stands for a token.
func isMasked(part string) bool { return strings.Contains(part, "[redacted") }

func fitsPart(wanted, given addressPart) bool {
	for i, segment := range wanted.segments {
		if isMasked(segment) && i < len(given.segments) && len(given.segments[i]) >= secrecy.ShortestToken {
			wanted.segments[i] = ":token"
		}
	}
	isLacking := func(pair string) bool {
		return !slices.Contains(given.pairs, pair) && !strings.Contains(pair, "=:") && !isMasked(pair)
	}
	pattern, segments := route.Parse("/"+strings.Join(wanted.segments, "/")), slices.Clone(given.segments)
	fits := pattern.Fits(segments)
	if last := len(segments) - 1; !fits && last >= 0 { // Some servers take an ending for a format.
		segments[last], _, _ = strings.Cut(segments[last], ".")
		fits = pattern.Fits(segments)
	}
	return fits && !slices.ContainsFunc(wanted.pairs, isLacking)
}
