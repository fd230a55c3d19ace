package secret

import (
	"strings"
	"testing"

	"footfall/core/base/route"
	"footfall/core/base/secrecy"
	"footfall/core/graph"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

const token = "q7Zk2vR9xT4bN8mW1cY6pL3sD5fH0jGa"

type tab struct {
	saved value.Value
	now   float64
}

func (t *tab) load(seed int, secrets ...string) *Scrubber {
	n := value.Int(seed)
	s := New(&graph.Graph{}, Store{value.Array(n, n, n, n), t.saved, func(v value.Value) { t.saved = v }}, func() float64 { return t.now })
	s.routes = []route.Pattern{route.Parse("/orders/:id")}
	s.Event(object("secrets", value.Strings(secrets)))
	return s
}

func object(key string, v value.Value) value.Value { return value.Object(value.F(key, v)) }

func TestNamesCountByWholeWords(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "Password|newpassword|user[pass]|apiKey|APIKEY|card_number|Card number|cvv2|Security code|csrfmiddlewaretoken|PIN",
		false: "passenger|keyword|monkey|shipping|secretary|Promo code|Token name|Password hint|sort_key|Number|compass",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if secrecy.Named(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

func TestTextLosesItsSecretsAndNothingElse(t *testing.T) {
	s := new(tab).load(1, "p@ss w/rd!", "737", "493817", "cat")
	long := strings.Repeat("so ", 40)
	for text, want := range map[string]string{
		`"p@ss w/rd!" is weak`:                      `"*" is weak`,
		"got p%40ss+w%2Frd%21 and P@SS W/RD!":       "got * and *",
		long + "p@ss w/r":                           long + "*",
		"Use 493 817 or 14938170":                   "Use * or 14938170",
		"CVV 737 is wrong":                          "CVV * is wrong",
		"Order 737 costs $737, or 1737":             "",
		"cat in a category":                         "* in a category",
		"4242 4242 4242 4242 12, 378282246310005":   "* 12, *",
		"4242424242424241 1700000000000004":         "",
		"0.4242424242424242":                        "",
		"Open https://a.test/x?token=abc&page=2 up": "Open https://a.test/x?token=*&page=2 up",
	} {
		if want == "" {
			want = text
		}
		if got := strings.ReplaceAll(s.Text(text), value.Redacted, "*"); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestAddressesKeepWhatIsOrdinary(t *testing.T) {
	s := new(tab).load(1)
	for _, kept := range []string{
		"/orders/" + token, "/blog/iphone-15-pro-max-256gb-review", "/at/2024-01-15T10:30:00Z/12345678901234567890",
		"/api/getAllByUserIdAndName?keyword=monkey&country_code=de#top", "/wiki/%E6%9D%B1%E4%BA%AC%E9%83%BD%E5%BA%81",
	} {
		if got := s.Address(kept); got != kept {
			t.Errorf("%s: got %s", kept, got)
		}
	}
	for address, secret := range map[string]string{
		"/reset/" + token: token, "/?x=" + token: token, "/#/invite/" + token: token, "/#" + token: token, "/?code=abc": "abc",
		"/#access_token=abc&a=1": "abc", "/#/in?apiKey=abc": "abc", "/a;jsessionid=abc": "abc", "/?next=%2Fr%3Ftoken%3Dabc": "abc",
		"/r/550e8400-e29b-41d4-a716-446655440000": "550e", "https://me:abc@a.test/": "abc",
	} {
		if got := s.Address(address); strings.Contains(got, secret) {
			t.Errorf("%s: got %s", address, got)
		}
	}
	if s.Address("/reset/"+token) == s.Address("/reset/x"+token) || s.Address("/reset/"+token) != new(tab).load(2).Address("/reset/"+token) {
		t.Error("a masked path does not stand for its own address alone, in every document")
	}
}

func TestTheNextDocumentKnowsASecretForAWhileWithoutHoldingIt(t *testing.T) {
	var tab tab
	tab.load(1, "hunter2-x")
	if got := tab.load(2).Text("Bad: hunter2-x."); got != "Bad: [REDACTED]." || strings.Contains(tab.saved.Literal(), "hunter") {
		t.Errorf("got %s from %s", got, tab.saved.Literal())
	}
	tab.now += rememberedMs
	if tab.load(3); len(tab.saved.Get("traces").Items()) > 0 {
		t.Error("an old digest is kept")
	}
}

func TestAnyTextOfAnElementIsMaskedAndBoundByTheKey(t *testing.T) {
	read := func(seed int, card string) value.Value {
		return new(tab).load(seed).Event(object("found", value.Array(object("unheardOf", value.String(card))))).Get("found").Items()[0]
	}
	first := read(1, "4242424242424242")
	if !first.Get("unheardOf").Is(value.Redacted) || !first.Get("unmasked").Get("unheardOf").Is("4242424242424242") {
		t.Errorf("got %s", first.Literal())
	}
	bound := first.Get("masked").Str()
	if !read(1, "4242424242424242").Get("masked").Is(bound) || read(1, "5555555555554444").Get("masked").Is(bound) || read(2, "4242424242424242").Get("masked").Is(bound) {
		t.Error("the digest does not follow the value and the key")
	}
}

func TestAMaskedRowCanStillBeAskedFor(t *testing.T) {
	s := new(tab).load(1)
	for _, card := range []string{"4242424242424242", "5555555555554444"} {
		key := s.Event(object("row", value.String(card))).Get("row")
		if back := value.Of(s.Queries(object("keys", value.Array(key)))); key.Is(card) || back.Get("keys").Texts()[0] != card {
			t.Errorf("%s became %s, and then %s", card, key.Str(), back.Literal())
		}
	}
}

func TestTheWordsOfACardAreMasked(t *testing.T) {
	const number = "4242 4242 4242 4242"
	event := testvalue.Parse(strings.ReplaceAll(`{found: [{region: {heading: 'For @', control: 'Pay with @', lines: [{text: 'Card @'}]},
		form: [{name: '@', caption: 'Was @', value: '@', codes: ['@']}]}]}`, "@", number))
	masked := new(tab).load(1).Event(event).Get("found").Items()[0]
	want := `{heading: 'For @', control: 'Pay with @', lines: [{text: 'Card @'}]}`
	testvalue.Want(t, "region", masked.Get("region"), strings.ReplaceAll(want, "@", value.Redacted))
	testvalue.Want(t, "form", masked.Get("form"), strings.ReplaceAll(`[{name: '@', caption: 'Was @', value: '@', codes: ['@']}]`, "@", value.Redacted))
}
