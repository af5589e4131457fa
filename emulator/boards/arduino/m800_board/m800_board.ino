// A home-made board for m800 on an Arduino Uno: 8x8 switches, four keys and a buzzer.
// Play on it with `m800 --board line`. docs/home-made-board.md has the wiring and the protocol.
//
// Each switch joins a column to a row through a diode, with its cathode (the ring) to the row.

// 0 for squares that are pressed; 1 for reed switches under pieces with magnets.
#ifndef REED_SWITCHES
#define REED_SWITCHES 0
#endif

const byte ROWS = 9;
const byte COLUMNS = 8;
const byte KEY_ROW = 8;
const byte KEYS = 4;

const byte ROW_PINS[ROWS] = {2, 3, 4, 5, 6, 7, 8, 9, 10};            // Ranks 1 to 8, then the keys.
const byte COLUMN_PINS[COLUMNS] = {A0, A1, A2, A3, A4, A5, 11, 12};  // Files a to h.
const byte BUZZER_PIN = 13;
const char *const KEY_NAMES[KEYS] = {"START", "UP", "DOWN", "E"};    // On files a to d.

const byte DEBOUNCE_MS = 10;
const byte ROW_SETTLING_US = 50;  // The pull-ups are weak, and long wires charge slowly.

byte closed[ROWS];                // Debounced; one bit a column.
byte steadyAt[ROWS][COLUMNS];     // When a switch last agreed with `closed`, in ms modulo 256.

char heard[16];                   // Longer lines are cut; none that matters here is that long.
byte heardLength = 0;

// Only the row being read is driven. The others float, so two closed switches short nothing.
byte readRow(byte row) {
  pinMode(ROW_PINS[row], OUTPUT);
  delayMicroseconds(ROW_SETTLING_US);
  byte columns = 0;
  for (byte column = 0; column < COLUMNS; column++) {
    bitWrite(columns, column, digitalRead(COLUMN_PINS[column]) == LOW);
  }
  pinMode(ROW_PINS[row], INPUT);
  return columns;
}

void reportScan() {
  Serial.print("SCAN ");
  for (int row = KEY_ROW - 1; row >= 0; row--) {
    Serial.print(closed[row] >> 4, HEX);
    Serial.print(closed[row] & 0xF, HEX);
  }
  Serial.println();
}

void reportChange(byte row, byte column) {
  bool isClosed = bitRead(closed[row], column);
  if (row == KEY_ROW) {
    if (isClosed && column < KEYS) {
      Serial.print("KEY ");
      Serial.println(KEY_NAMES[column]);
    }
  } else if (REED_SWITCHES) {
    reportScan();
  } else if (isClosed) {
    Serial.print("PRESS ");
    Serial.print(char('A' + column));
    Serial.println(row + 1);
  }
}

void scanRow(byte row) {
  byte deviating = readRow(row) ^ closed[row];
  byte now = millis();
  for (byte column = 0; column < COLUMNS; column++) {
    if (!bitRead(deviating, column)) {
      steadyAt[row][column] = now;
    } else if (byte(now - steadyAt[row][column]) >= DEBOUNCE_MS) {
      steadyAt[row][column] = now;
      closed[row] ^= bit(column);
      reportChange(row, column);
    }
  }
}

void greet() {
  Serial.println("BOARD m800 Uno");
  if (REED_SWITCHES) reportScan();
}

// A board with a display or lights would act on LCD and LIGHT here.
void obey(const char *line) {
  if (!strcmp(line, "HELLO")) greet();
  else if (!strcmp(line, "BEEP key")) tone(BUZZER_PIN, 2093, 25);
  else if (!strcmp(line, "BEEP error")) tone(BUZZER_PIN, 196, 260);
  else if (!strcmp(line, "BEEP ready")) tone(BUZZER_PIN, 1760, 150);
  else if (!strcmp(line, "BEEP check")) tone(BUZZER_PIN, 2637, 400);
  else if (!strcmp(line, "BEEP end")) tone(BUZZER_PIN, 1568, 900);
}

void listen() {
  while (Serial.available()) {
    char character = Serial.read();
    if (character == '\n') {
      heard[heardLength] = '\0';
      heardLength = 0;
      obey(heard);
    } else if (character != '\r' && heardLength < sizeof heard - 1) {
      heard[heardLength++] = character;
    }
  }
}

void setup() {
  Serial.begin(115200);
  for (byte column = 0; column < COLUMNS; column++) pinMode(COLUMN_PINS[column], INPUT_PULLUP);
  for (byte row = 0; row < ROWS; row++) closed[row] = readRow(row);
  greet();
}

void loop() {
  for (byte row = 0; row < ROWS; row++) {
    scanRow(row);
    listen();
  }
}
