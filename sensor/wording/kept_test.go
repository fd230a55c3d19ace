package wording_test

import (
	"testing"

	"footfall/sensor/wording"
)

func TestAFieldMayFormatItsTextButNotChangeIt(t *testing.T) {
	for kept, pairs := range map[bool][][2]string{
		true: {
			{"2025550143", "+1 202-555-0143"}, {"1234567", "$1,234,567"}, {"ab12cd", "AB12 CD"}, {"12", "12 kg"}, {"09:30:00", "09:30"},
			{"", "(___) ___-____"}, {"", "$0.00"}, {"2031-02-03", "03.02.2031"}, {"2031-02-03", "Mon, February 3rd, 2031"}, {"2031-02-03", "2/3/31"},
			{"1.5", "USD 1,5"}, {"-5", "-$5"}, {".5", "0.50"}, {"555.123.4567", "(555) 123-4567"}, {"12345678909", "123.456.789-09"},
			{"2031-02-03", "3 févr. 2031 10:00"}, {"2031/02/03", "3.2.2031"},
		},
		false: {
			{"2025550143", "2"}, {"12.5", "125"}, {"1234", "12.34"}, {"Done.", "Done"}, {"C++ tips", "C tips"}, {"Tea", ""}, {"", "Tea"},
			{"12", "12 Mill Lane"}, {"2031-02-03", "20/31/0203"}, {"2031-02-03", "March 3, 2031"}, {"2031-02-03", "2031-02-04"},
			{"1.5", "USD 15"}, {"1.5 kg", "15 kg"}, {"2000", "CHF 20.00"}, {".5", "5"}, {"-5", "+5"}, {"5", "-$5"}, {"-5 C", "5 C"},
			{"1/12/2031", "11/2/2031"}, {"10.1.11.1", "10.11.1.1"}, {"2031-02-03", "2031-03-04 10:00 AM"},
		},
	} {
		for _, pair := range pairs {
			if wording.Kept(pair[0], pair[1]) != kept {
				t.Errorf("%q shown as %q: want kept=%v", pair[0], pair[1], kept)
			}
		}
	}
}

func TestADateIsWrittenAsAPlaceholderAsks(t *testing.T) {
	for hint, want := range map[string]string{"DD.MM.YYYY": "03.02.2031", "mm/dd/yyyy": "02/03/2031", "Start date": "2031-02-03", "": "2031-02-03"} {
		if got := wording.DateAs("2031-02-03", hint); got != want {
			t.Errorf("%q: got %q, want %q", hint, got, want)
		}
	}
}
