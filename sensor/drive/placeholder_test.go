package drive_test

import "testing"

func TestLocatorsGoByTextAndByTheInput(t *testing.T) {
	const sizes = `<button id="s">Size S</button><button id="m">Size M</button><div id="d">$payload</div><div id="star">a*b</div><div id="ab">a-b</div>`
	play(t, []driveCase{
		{"own text", `locator: {text: "a-b"}, actuation: click`, sizes, ``, "click ab", ""},
		{"the payload in a name", `locator: {role: button, name: "Size $payload"}, actuation: click`, sizes, `M`, "click m", ""},
		{"a key of it in a text", `locator: {text: "Size $payload.size"}`, sizes, `{size: S}`, "click s", ""},
		{"a star is no wildcard", `locator: {text: "$payload"}, actuation: click`, sizes, `"a*b"`, "click star", ""},
		{"a placeholder in the input is text", `locator: {text: "$payload"}, actuation: click`, sizes, `"$payload"`, "click d", ""},
		{"no such words", `locator: {role: button, name: "Size $payload"}, actuation: click`, sizes, `L`, "", "refused ELEMENT_NOT_FOUND"},
		{"no input", `locator: {role: button, name: "Size M$payload"}, actuation: click`, sizes, ``, "", "refused PAYLOAD_UNUSABLE [value]"},
		{"a blank input", `locator: {role: button, name: "Size M$payload.x"}, actuation: click`, sizes, `{x: " "}`, "", "refused PAYLOAD_UNUSABLE [x]"},
	})
}
