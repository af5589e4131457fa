// A home-made board for m800 on an Arduino Uno: 8x8 switches, four keys, a buzzer and a display.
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

char heard[32];                   // Longer lines are cut, which loses only lights beyond the fifth.
byte heardLength = 0;

void listen();

// The display is an HD44780 with 16x2 characters on a PCF8574 I2C backpack, and may be left out.
//
// No pin is free, so its bus shares two rows' pins. That is safe: rows and I2C lines alike are only
// pulled low or let go, and a scan never pulls two rows low at once, as sending a byte takes.

const byte SDA_PIN = 9;
const byte SCL_PIN = 10;
const byte BACKPACK_ADDRESSES[] = {0x27, 0x3F};
const byte IS_CHARACTER = 0x01, ENABLE = 0x04, BACKLIGHT = 0x08;  // The upper four bits are data.
const byte WIDTH = 16;
const unsigned BLINK_MS = 400;

byte backpack = 0;                // Its address, or 0 if none has answered.
char text[WIDTH + 1];             // From the last LCD line, for the upper row.
char lit[WIDTH + 1];              // From the last LIGHT line, for the lower row.
char shown[2 * WIDTH];
byte nextCell = 0;

void setLine(byte pin, bool isHigh) {
  if (!isHigh) digitalWrite(pin, LOW);
  pinMode(pin, isHigh ? INPUT_PULLUP : OUTPUT);
  delayMicroseconds(3);
}

// Returns whether the byte was acknowledged.
bool sendByte(byte value) {
  bool isAcknowledged = false;
  for (int place = 7; place >= -1; place--) {
    setLine(SDA_PIN, place < 0 || bitRead(value, place));
    setLine(SCL_PIN, HIGH);
    isAcknowledged = digitalRead(SDA_PIN) == LOW;
    setLine(SCL_PIN, LOW);
  }
  return isAcknowledged;
}

// Clocks four bits into the display. Returns whether a backpack has this address.
bool sendNibble(byte address, byte bits) {
  setLine(SCL_PIN, HIGH);
  setLine(SDA_PIN, LOW);  // START
  setLine(SCL_PIN, LOW);
  bits |= BACKLIGHT;
  bool isThere = sendByte(address << 1);
  for (byte step = 0; isThere && step < 3; step++) sendByte(step == 1 ? bits | ENABLE : bits);
  setLine(SDA_PIN, LOW);
  setLine(SCL_PIN, HIGH);
  setLine(SDA_PIN, HIGH);  // STOP
  pinMode(SDA_PIN, INPUT);
  pinMode(SCL_PIN, INPUT);
  return isThere;
}

void sendToDisplay(byte value, byte kind) {
  sendNibble(backpack, (value & 0xF0) | kind);
  sendNibble(backpack, value << 4 | kind);
}

void startDisplay() {
  delay(50);
  for (byte address : BACKPACK_ADDRESSES) {
    if (!backpack && sendNibble(address, 0x30)) backpack = address;
  }
  if (!backpack) return;
  // The data sheet's way into four-bit mode; then two rows, no cursor, and a clear screen.
  const byte nibbles[] = {0x30, 0x30, 0x20}, commands[] = {0x28, 0x0C, 0x06, 0x01};
  for (byte nibble : nibbles) {
    delay(5);
    sendNibble(backpack, nibble);
  }
  for (byte command : commands) sendToDisplay(command, 0);
  delay(2);
  memset(shown, ' ', sizeof shown);
}

// Whether a lit square's name begins at this place of the text.
bool isLitSquareAt(int place) {
  if (place < 0 || !isupper(text[place]) || !isdigit(text[place + 1])) return false;
  const char name[] = {text[place], text[place + 1], '\0'};
  return strstr(lit, name);
}

char wantedAt(byte cell) {
  char character = cell < WIDTH ? text[cell] : lit[cell - WIDTH];
  bool blinks = cell < WIDTH && (isLitSquareAt(cell) || isLitSquareAt(cell - 1));
  return !character || (blinks && millis() / BLINK_MS % 2) ? ' ' : character;
}

// One cell to a scan, so that no switch and no serial byte waits for long.
void updateDisplay() {
  byte cell = nextCell++ % sizeof shown;
  char wanted = wantedAt(cell);
  if (!backpack || shown[cell] == wanted) return;
  sendToDisplay(0x80 | cell / WIDTH << 6 | cell % WIDTH, 0);
  listen();
  sendToDisplay(shown[cell] = wanted, IS_CHARACTER);
}

// The switches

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

void report(const char *word, byte row, byte column) {
  Serial.print(word);
  if (row == KEY_ROW) {
    Serial.println(KEY_NAMES[column]);
  } else {
    Serial.print(char('A' + column));
    Serial.println(row + 1);
  }
}

void reportChange(byte row, byte column) {
  bool isClosed = bitRead(closed[row], column);
  if (row == KEY_ROW) {
    if (isClosed && column < KEYS) report("KEY ", row, column);
  } else if (REED_SWITCHES) {
    reportScan();
  } else if (isClosed) {
    report("PRESS ", row, column);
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

// The host's board test takes a switch that is closed just now for stuck.
void reportHeld(byte row) {
  for (byte column = 0; column < (row == KEY_ROW ? KEYS : COLUMNS); column++) {
    if (bitRead(closed[row], column)) report("HELD ", row, column);
  }
}

void greet() {
  Serial.println("BOARD m800 Uno");
  if (REED_SWITCHES) reportScan();
  for (byte row = REED_SWITCHES ? KEY_ROW : 0; row < ROWS; row++) reportHeld(row);
}

// Keeps what follows `word`, if the line begins with that.
void keepRest(const char *line, const char *word, char *kept) {
  if (strncmp(line, word, strlen(word))) return;
  line += strlen(word);
  strncpy(kept, line + (*line == ' '), WIDTH);
}

void obey(const char *line) {
  keepRest(line, "LCD", text);
  keepRest(line, "LIGHT", lit);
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
  startDisplay();
  for (byte row = 0; row < ROWS; row++) closed[row] = readRow(row);
  greet();
}

void loop() {
  for (byte row = 0; row < ROWS; row++) {
    scanRow(row);
    listen();
  }
  updateDisplay();
}
