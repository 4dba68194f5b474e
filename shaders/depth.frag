// Writes depth alone, for shadow maps.
void main() {}
