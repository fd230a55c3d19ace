package explore

import (
	"strings"
	"testing"

	"footfall/core/value"
)

const (
	site = "https://app.example"
	uuid = "3f2b8c1e-9d4a-4c7b-a1e5-6f0d2b9c8e71"
)

func link(href string) *Control {
	c := &Control{Role: "link", Name: "More", Tag: "a", Page: site + "/orders", Href: href, Address: href}
	switch {
	case strings.HasPrefix(href, "/"):
		c.Address, c.SameOrigin = site+href, true
	case href == "" || strings.HasPrefix(href, "#"):
		c.Address, c.SameOrigin = c.Page+href, true
	}
	return c
}

func button(name string) *Control {
	return &Control{Role: "button", Name: name, Tag: "button", Type: "button", Page: site + "/orders"}
}

func with(c *Control, change func(*Control)) *Control {
	changed := *c
	change(&changed)
	return &changed
}

func click(c *Control, fields ...*Control) Use {
	u := Use{Control: c, Gesture: "click"}
	for _, field := range fields {
		u.Fields = append(u.Fields, Field{Control: field})
	}
	return u
}

func TestAnAddressNeedsAYesForAVerbOrAToken(t *testing.T) {
	for needs, addresses := range map[bool][]string{
		false: {
			"/", "/orders/7", "/orders/7/edit", "/orders/new", "/admin/user/add/", "/orders?page=2&sort=name", "/doku.php?id=start&do=edit", "/archive", "/trash",
			"/archive/2020/05/why-we-moved", "/orders?status=deleted", "/orders?status=approved", "/cancellation-policy", "/delivery", "/models/7", "/#/orders/7", "/help#sending",
			"/posts/7", "/?_task=mail&_mbox=Trash", "/orders?sort_key=name", "/blog/run-your-own-server",
		},
		true: {
			"/logout", "/log-out", "/users/sign_out", "/SignOut", "/LOGOUT.php", "/logoutall", "/orders/7/delete", "/orders/deleteOrder/7", "/delete_order?id=7", "/deleteuser.php",
			"/%64elete/7", "/%2564elete/7", "/doku.php?do=logout", "/?_task=logout", "/?action=remove-item", "/?delete=7", "/?q=node/1/delete", "/x?a=1;do=purge", "/#/logout", "/#!/orders/7/cancel",
			"/#do=delete", "/orders/7/close", "/orders/archive/7", "/post.php?action=trash&post=7", "/?add-to-cart=7", "/orders/7?_method=PUT", "/list?do=log+out", "/vote.php?id=7", "/x;action=delete",
			"/orders?token=abc", "/orders?_wpnonce=" + uuid, "/orders?%74oken=abc", "/#access_token=abc", "/orders;jsessionid=abc", "/in?next=%2Fa%3Ftoken%3Dabc", "/orders?t=[REDACTED]",
		},
	} {
		for _, address := range addresses {
			if NeedsYes(Use{Address: address}) != needs || NeedsYes(click(link(address))) != needs || FollowedByAddress(*link(address)) == needs {
				t.Errorf("%s: needs a yes should be %v, for a visit and for a link", address, needs)
			}
		}
	}
}

func TestARandomSegmentIsAnIDOnlyInAKnownPath(t *testing.T) {
	address := "/orders/" + uuid
	if NeedsYes(click(link(address))) || NeedsYes(Use{Address: address, Known: true}) {
		t.Error("an id in a link's path needs a yes")
	}
	if !NeedsYes(Use{Address: address}) || !NeedsYes(Use{Address: "/orders?k=" + uuid, Known: true}) {
		t.Error("a token needs no yes")
	}
}

func TestWhichUsesNeedAYes(t *testing.T) {
	expands := func(c *Control) { c.Expands = true }
	get, post := &Form{site + "/find", "get", true}, &Form{site + "/find", "post", true}
	box := &Control{Role: "searchbox", Name: "Search", Tag: "input", Type: "search", Form: get, InSearch: true}
	find := with(button("Search"), func(c *Control) { c.Type, c.Form, c.Submits, c.InSearch = "submit", get, true, true })
	note := &Control{Role: "textbox", Name: "Note", Tag: "input", Type: "text"}
	inForm := func(c *Control, f *Form) *Control { return with(c, func(c *Control) { c.Form = f }) }
	as := func(role, name string) *Control { return with(button(name), func(c *Control) { c.Role = role }) }
	marked := func(c *Control, mark string) *Control { return with(c, func(c *Control) { c.Marks = []string{mark} }) }
	press := func(c *Control, key string) Use { return Use{Control: c, Gesture: "press", Input: value.String(key)} }

	for needs, uses := range map[bool]map[string]Use{
		false: {
			"scrolling the page":      {Gesture: "scroll"},
			"hovering":                {Control: button("Delete"), Gesture: "hover"},
			"going back":              {Address: "back"},
			"a tab":                   click(as("tab", "Archive")),
			"a tab that is a link":    click(with(link("#notes"), func(c *Control) { c.Role = "tab" })),
			"a disclosure":            click(with(button("Details"), expands)),
			"a summary":               click(with(button("Details"), func(c *Control) { c.Tag = "summary" })),
			"a menu's button":         click(with(button("Actions"), func(c *Control) { c.Popup = "menu" })),
			"a link that is one":      click(with(link("#"), expands)),
			"a submenu":               click(with(as("menuitem", "Sort by"), func(c *Control) { c.Popup = "true" })),
			"a menu item that links":  click(with(link("/profile"), func(c *Control) { c.Role = "menuitem" })),
			"a search":                click(find, box),
			"Enter in a search":       press(box, "Enter"),
			"a search box on its own": {Control: inForm(box, nil), Gesture: "type"},
		},
		true: {
			"a button":                       click(button("Next")),
			"a menu item":                    click(as("menuitem", "Star")),
			"a switch that expands":          click(with(as("switch", "Alerts"), expands)),
			"a submit button that expands":   click(with(button("More"), func(c *Control) { c.Expands, c.Submits, c.Form = true, true, post })),
			"a tab that submits":             click(with(as("tab", "Next"), func(c *Control) { c.Submits, c.Form = true, post })),
			"a disclosure named Delete":      click(with(button("Delete"), expands)),
			"a disclosure that posts":        click(marked(with(button("More"), expands), "hx-post")),
			"a tab with a verb in its link":  click(with(link("/logout"), func(c *Control) { c.Role = "tab" })),
			"a dialog's button":              click(with(button("More"), func(c *Control) { c.Popup, c.Expands = "dialog", true })),
			"a double click on a disclosure": {Control: with(button("More"), expands), Gesture: "dblclick"},
			"a link with a method":           click(marked(link("/orders/7"), "data-turbo-method")),
			"a link to #":                    click(link("#")),
			"a link to nothing":              click(link("")),
			"a link to a script":             click(with(link("javascript:go()"), func(c *Control) { c.SameOrigin = true })),
			"a link to another origin":       click(link("https://other.example/")),
			"a search that posts":            click(inForm(find, post), inForm(box, post)),
			"typing in one":                  {Control: inForm(box, post), Gesture: "type"},
			"a search that goes elsewhere":   click(inForm(find, &Form{"https://other.example/", "get", false})),
			"a search with a hidden verb":    click(inForm(find, &Form{site + "/?do=delete", "get", true})),
			"a search's other submit button": click(with(find, func(c *Control) { c.Name = "Save this search" })),
			"a search's plain button":        click(with(find, func(c *Control) { c.Submits = false })),
			"a search with another field":    click(find, box, note),
			"a hover after another field":    {Control: find, Gesture: "hover", Fields: click(find, note).Fields},
			"a secret in a search":           {Control: with(box, func(c *Control) { c.Secret = true }), Gesture: "type"},
			"a shortcut in a search":         press(box, "Control+D"),
			"a form that is no search":       click(with(find, func(c *Control) { c.InSearch = false })),
			"typing":                         {Control: note, Gesture: "type"},
			"a drag":                         {Control: link("/a"), Gesture: "drag", To: link("/b")},
		},
	} {
		for name, use := range uses {
			if NeedsYes(use) != needs {
				t.Errorf("%s: needs a yes should be %v", name, needs)
			}
		}
	}
}

func TestOnlyALevelsOwnNameGivesIt(t *testing.T) {
	for name, want := range map[string]Level{"off": Off, "read": Read, "ask": Ask, "free": Free, "Free": Off, "": Off} {
		if got := ReadLevel(value.String(name)); got != want {
			t.Errorf("%q: got %v, want %v", name, got, want)
		}
	}
}
