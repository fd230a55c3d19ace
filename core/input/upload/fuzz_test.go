package upload_test

import (
	"testing"

	"footfall/core/input/upload"
	"footfall/core/value"
)

func FuzzAFileNeverTakesMoreThanItsRoom(f *testing.F) {
	f.Add("a.png", "aGVsbG8=", uint8(5), true)
	f.Add("../a.txt", "hello", uint8(4), false)
	f.Fuzz(func(t *testing.T, name, content string, room uint8, isCoded bool) {
		key := "text"
		if isCoded {
			key = "base64"
		}
		given := value.Object(value.F("name", value.String(name)), value.F(key, value.String(content)))
		if _, left, err := upload.Read(given, int(room)); err == nil && (left < 0 || left > int(room)) {
			t.Errorf("%d of %d bytes are left", left, room)
		}
		if upload.Describe(given).Get(key).Given() {
			t.Errorf("the description has the %s", key)
		}
	})
}
