pub struct Contest;
