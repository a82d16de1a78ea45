package report

func sarifRule(name string) object { return object{"id": name} }
