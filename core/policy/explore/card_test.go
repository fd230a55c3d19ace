package explore

import (
	"testing"

	"footfall/core/value"
)

func TestACardSaysWhatWillBeDoneWithoutTokens(t *testing.T) {
	note := &Control{Role: "textbox", Name: "Note"}
	for want, use := range map[string]Use{
		"Click the button “Pay”":                                       click(button("Pay")),
		"Click an unnamed button":                                      click(button("")),
		"Fill in 1 field, then click the button “Pay”":                 click(button("Pay"), note),
		"Press Enter in the field “Note”":                              {Control: note, Gesture: "press", Input: value.String("Enter")},
		"Drag the button “A” to the button “B”":                        {Control: button("A"), Gesture: "drag", To: button("B")},
		"Click the link “More”, which leads to https://b.example/a":    click(link("https://b.example/a?pw=1")),
		"Open the address /[REDACTED]?do=delete&id=1&token=[REDACTED]": {Address: "/" + uuid + "?do=delete&id=1&token=1"},
	} {
		if got := Describe(use).Says; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAControlIsKnownAgainAndTakenForNoOther(t *testing.T) {
	save := with(button("Save"), func(c *Control) {
		c.Ref, c.Record, c.Form = "aa1", "Order 7", &Form{site + "/save?csrf=1", "post", true}
	})
	own := with(save, func(c *Control) { c.Role, c.Name = "textbox", "Note" })
	known := Describe(click(save)).Control
	reloaded := with(save, func(c *Control) { c.Ref, c.Form = "bb2", &Form{site + "/save?csrf=2", "post", true} })
	if known == "" || Describe(click(reloaded)).Control != known || Describe(click(save, own)).Control != known {
		t.Error("it is not known after a load, or with its own form filled in")
	}
	for name, use := range map[string]Use{
		"another page":    click(with(save, func(c *Control) { c.Page = site + "/users" })),
		"another query":   click(with(save, func(c *Control) { c.Page += "?id=2" })),
		"another origin":  click(with(save, func(c *Control) { c.Page = "https://b.example/orders" })),
		"another record":  click(with(save, func(c *Control) { c.Record = "Order 8" })),
		"another dialog":  click(with(save, func(c *Control) { c.Within = "Close the account" })),
		"another form":    click(with(save, func(c *Control) { c.Form = &Form{site + "/wipe", "post", true} })),
		"another gesture": {Control: save, Gesture: "dblclick"},
		"a field outside": click(save, with(own, func(c *Control) { c.Form = nil })),
	} {
		if Describe(use).Control == known {
			t.Errorf("%s is taken for it", name)
		}
	}
	for name, use := range map[string]Use{"a twin": click(with(save, func(c *Control) { c.HasTwin = true })), "no name": click(button("")), "a visit": {Address: "/logout"}} {
		if Describe(use).Control != "" {
			t.Errorf("%s has an identity", name)
		}
	}
}
