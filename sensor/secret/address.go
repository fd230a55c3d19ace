package secret

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/secrecy"
	"footfall/core/base/text"
	"footfall/core/value"
)

// Address masks an address, or a part of one from its path on.
func (s *Scrubber) Address(address string) string { return s.maskValues(s.maskAddress(address)) }

// Title masks a document's title, which a browser may have made of its address, without the scheme.
func (s *Scrubber) Title(title string) string {
	words := strings.Split(title, " ")
	for i, word := range words {
		words[i] = s.maskAddress(word)
	}
	return s.maskValues(strings.Join(words, " "))
}

func (s *Scrubber) maskAddress(address string) string {
	origin := ""
	if scheme, rest, isWhole := strings.Cut(address, "://"); isWhole && !strings.ContainsAny(scheme, "/?#") {
		end := strings.IndexAny(rest+"/", "/?#")
		origin, address = scheme+"://"+rest[strings.LastIndex(rest[:end], "@")+1:end], rest[end:]
	}
	parts := strings.Split(address, "#")
	for i, part := range parts {
		path, query, hasQuery := strings.Cut(part, "?")
		if i > 0 && !strings.HasPrefix(path, "/") {
			parts[i] = s.maskPairs(path, "&")
		} else {
			parts[i] = s.maskPath(path, i > 0)
		}
		if hasQuery {
			parts[i] += "?" + s.maskPairs(query, "&")
		}
	}
	return origin + strings.Join(parts, "#")
}

// maskPath leaves the segments of a path that the map describes, which a "*" does not. A masked one has a short digest, too short to give a token away,
// so that two addresses can still be told apart, in any document.
func (s *Scrubber) maskPath(path string, inFragment bool) string {
	given := route.Segments(path)
	isMapped := slices.ContainsFunc(s.routes, func(p route.Pattern) bool { return p.InFragment == inFragment && !p.TakesRest && p.Fits(given) })
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		name, more, hasMore := strings.Cut(segment, ";")
		if !isMapped && secrecy.LooksRandom(name) {
			s.removed += name + "\x00"
			name = tagged(uint64(text.Digest(name)))
		}
		if hasMore {
			name += ";" + s.maskPairs(more, ";")
		}
		segments[i] = name
	}
	return strings.Join(segments, "/")
}

func tagged(digest uint64) string {
	return strings.TrimSuffix(value.Redacted, "]") + "-" + strconv.Itoa(int(digest%9_000_000+1_000_000)) + "]"
}

func (s *Scrubber) maskPairs(query, separator string) string {
	pairs := strings.Split(query, separator)
	for i, pair := range pairs {
		at := strings.Index(strings.TrimRight(pair, "="), "=") + 1
		name, given := pair[:at], pair[at:]
		isNamed := given != "" && secrecy.NamesParameter(name)
		if isNamed || secrecy.LooksRandom(given) || secrecy.HoldsSecretPair(given) {
			s.removed += given + "\x00"
			pairs[i] = name + value.Redacted
		}
		if isNamed && len(given) >= 2*Distinct {
			s.named = append(s.named, given)
		}
	}
	return strings.Join(pairs, separator)
}
