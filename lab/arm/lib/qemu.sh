# shellcheck shell=bash
# The emulated computer.

# qemu_computer: sets QEMU to what every machine has in common.
qemu_computer() {
    local computer=(qemu-system-aarch64 -machine virt -cpu cortex-a53)
    # shellcheck disable=SC2054 # The commas are QEMU's.
    [[ $ARCHITECTURE == arm64 ]] || computer=(qemu-system-arm -machine virt,highmem=off -cpu cortex-a15)
    QEMU=("${computer[@]}" -nodefaults -display none -accel tcg -m 1024 -device virtio-rng-pci)
}

# qemu_command IMAGE DISK KERNEL-ARGUMENTS: a machine that boots from its disk.
qemu_command() {
    qemu_computer
    QEMU+=(-kernel "$1/kernel" -initrd "$1/initramfs" -append "console=ttyAMA0 net.ifnames=0 quiet $3"
        -drive "file=$2,format=raw,if=virtio,cache=unsafe")
}

# qemu_diskless u-boot|uefi: a 64-bit machine that has only that firmware.
qemu_diskless() {
    qemu_computer
    case $1 in
        u-boot) QEMU+=(-bios /usr/lib/u-boot/qemu_arm64/u-boot.bin) ;;
        uefi) QEMU+=(-bios /usr/share/qemu-efi-aarch64/QEMU_EFI.fd) ;;
        *) die_of_usage "LAB_FIRMWARE is u-boot or uefi" ;;
    esac
}
