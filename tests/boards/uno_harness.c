/* Runs a sketch on a simulated Arduino Uno that is wired as docs/home-made-board.md says.
 *
 *     uno_harness SKETCH.elf SERIAL_FD
 *
 * Each input line "ROW COLUMN CLOSED MS" sets a switch and lets MS simulated milliseconds pass.
 * It is answered with the number of times that the buzzer's pin has changed so far.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { ROWS = 9, COLUMNS = 8, CYCLES_A_MS = 16000, BUZZER_PIN = 13 };
enum { PIN, DDR, PORT }; /* The three registers of a port, in the order of their addresses. */

static const int ROW_PINS[ROWS] = {2, 3, 4, 5, 6, 7, 8, 9, 10};
static const int COLUMN_PINS[COLUMNS] = {14, 15, 16, 17, 18, 19, 11, 12};

static avr_t *avr;
static int serial;
static unsigned closed[ROWS];
static unsigned buzzer_changes;

static uint8_t *register_of(int pin, int which) {
    return &avr->data[(pin < 8 ? 0x29 : pin < 14 ? 0x23 : 0x26) + which];
}

static uint8_t mask_of(int pin) { return 1 << (pin < 8 ? pin : pin < 14 ? pin - 8 : pin - 14); }

static int is_set(int pin, int which) { return (*register_of(pin, which) & mask_of(pin)) != 0; }

/* A column is high if it is pulled up and no closed switch joins it to a row that is driven low. */
static void conduct(void) {
    unsigned low = 0;
    for (int row = 0; row < ROWS; row++)
        if (is_set(ROW_PINS[row], DDR) && !is_set(ROW_PINS[row], PORT)) low |= closed[row];
    for (int column = 0; column < COLUMNS; column++) {
        int pin = COLUMN_PINS[column];
        *register_of(pin, PIN) &= ~mask_of(pin);
        if (is_set(pin, PORT) && !(low >> column & 1)) *register_of(pin, PIN) |= mask_of(pin);
    }
}

static void run_a_millisecond(void) {
    /* A byte a millisecond never overruns the simulated receiver. */
    uint8_t byte;
    if (read(serial, &byte, 1) == 1)
        avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
    for (avr_cycle_count_t end = avr->cycle + CYCLES_A_MS; avr->cycle < end;) {
        int buzzer = is_set(BUZZER_PIN, PORT);
        conduct();
        if (avr_run(avr) == cpu_Crashed) exit(1);
        buzzer_changes += buzzer != is_set(BUZZER_PIN, PORT);
    }
}

static void transmit(avr_irq_t *irq, uint32_t value, void *unused) {
    uint8_t byte = value;
    if (write(serial, &byte, 1) != 1) exit(1);
}

int main(int argc, char **argv) {
    static elf_firmware_t sketch;
    /* simavr prints on standard output, so the answers get a copy of their own. */
    int answers = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (argc != 3 || elf_read_firmware(argv[1], &sketch)) return 2;
    serial = atoi(argv[2]);
    fcntl(serial, F_SETFL, O_NONBLOCK);

    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    sketch.frequency = 1000 * CYCLES_A_MS;
    avr_load_firmware(avr, &sketch);
    uint32_t no_echo_and_no_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_and_no_sleep);
    avr_irq_register_notify(
        avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), transmit, NULL);

    int row, column, is_closed, milliseconds;
    while (scanf("%d %d %d %d", &row, &column, &is_closed, &milliseconds) == 4) {
        closed[row] = (closed[row] & ~(1u << column)) | (unsigned)is_closed << column;
        while (milliseconds--) run_a_millisecond();
        dprintf(answers, "%u\n", buzzer_changes);
    }
    return 0;
}
