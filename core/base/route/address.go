package route

import (
	"slices"
	"strconv"
	"strings"
)

// Fill returns the route's address, given the value of each parameter or "". A value stays within its own segment or query value.
// unusable lists the parameters that lack one, or whose value a browser would take for a step between folders.
func (p Pattern) Fill(valueOf func(name string) string) (href string, unusable []string) {
	if p.IsAddress() {
		return p.written, nil
	}
	// fill keeps the route's own spelling of a fixed part. An optional part with no value is left out.
	fill := func(written string, inPath bool) (filled string, kept bool) {
		part := readPart(written)
		if !part.parameter {
			return written, !part.optional
		}
		given := valueOf(part.text)
		if given == "" && !part.optional || inPath && isDots(given) {
			unusable = append(unusable, part.text)
		}
		return escape(given), given != ""
	}
	path, query, fragment := split(p.written)
	if p.TakesRest {
		path = strings.TrimSuffix(path[:strings.LastIndex(path, Rest)], "/")
	}
	var segments, pairs []string
	for _, written := range strings.Split(path, "/") {
		if filled, kept := fill(written, true); kept {
			segments = append(segments, filled)
		}
	}
	if p.TakesRest {
		rest := strings.FieldsFunc(valueOf(Rest), func(r rune) bool { return r == '/' })
		if slices.ContainsFunc(rest, isDots) {
			unusable = append(unusable, Rest)
		}
		for _, segment := range rest {
			segments = append(segments, escape(segment))
		}
	}
	for _, pair := range strings.Split(query, "&") {
		key, written, _ := strings.Cut(pair, "=")
		if filled, kept := fill(written, false); kept && key != "" {
			pairs = append(pairs, key+"="+filled)
		}
	}
	href = strings.Join(segments, "/")
	if href == "" || href == "#" {
		href += "/"
	}
	if pairs != nil {
		href += "?" + strings.Join(pairs, "&")
	}
	return href + fragment, unusable
}

func isDots(segment string) bool { return segment == "." || segment == ".." }

func escape(s string) string {
	const digits = "0123456789ABCDEF"
	var out []byte
	for _, c := range []byte(s) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-_.~", c) >= 0 {
			out = append(out, c)
		} else {
			out = append(out, '%', digits[c>>4], digits[c&15])
		}
	}
	return string(out)
}

// Unescape decodes a name or a value of a query. A stray percent sign stands for itself.
func Unescape(s string) string {
	pieces := strings.Split(strings.ReplaceAll(s, "+", " "), "%")
	out := []byte(pieces[0])
	for _, piece := range pieces[1:] {
		if c, err := strconv.ParseUint(piece[:min(2, len(piece))], 16, 8); err == nil && len(piece) >= 2 {
			out = append(append(out, byte(c)), piece[2:]...)
		} else {
			out = append(append(out, '%'), piece...)
		}
	}
	return string(out)
}

func queryOf(href string) map[string][]string {
	href, _, _ = strings.Cut(href, "#")
	_, query, hasQuery := strings.Cut(href, "?")
	if !hasQuery {
		return nil
	}
	values := map[string][]string{}
	for _, pair := range strings.Split(query, "&") {
		key, given, _ := strings.Cut(pair, "=")
		key = Unescape(key)
		values[key] = append(values[key], Unescape(given))
	}
	return values
}
