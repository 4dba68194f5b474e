#include "sim/shared/large_contracts.h"

#include <stdio.h>
#include <string.h>

#include "base/ini.h"
#include "os/paths.h"

#define ROUNDING_KG 0.001

typedef struct {
    LargeContracts *contracts;
    const Sites *sites;
} LargeOrderReader;

static bool read_order(const IniSection *section, void *context, Error *error) {
    const LargeOrderReader *reader = context;
    LargeContracts *contracts = reader->contracts;
    if (contracts->order_count == LARGE_CONTRACT_MAX)
        return ini_refuse(section, NULL, error, "there may be at most %d", LARGE_CONTRACT_MAX);
    LargeOrder *order = &contracts->orders[contracts->order_count++];
    char base[NAME_SIZE];
    const Field fields[] = {{"base", FIELD_TEXT(base), .required = true},
                            {"kg", .number = &order->kg, .min = 100, .max = 1e6, .required = true},
                            {"pay", .number = &order->pay, .max = 1e7, .required = true},
                            {"about", FIELD_TEXT(order->about), .repeats = true},
                            {0}};
    if (!ini_fill(section, fields, error)) return false;
    snprintf(order->name, sizeof order->name, "%s", section->label);
    order->base = names_find(NAME_TABLE(reader->sites->bases, reader->sites->base_count), base);
    return order->base != NONE || ini_refuse(section, "base", error, "no base is called '%s'", base);
}

bool large_contracts_load(LargeContracts *contracts, const Sites *sites, Error *error) {
    memset(contracts, 0, sizeof *contracts);
    const Field terms[] = {
        {"open", .integer = &contracts->open_count, .min = 1, .max = LARGE_OPEN_MAX, .required = true},
        {"most_share", .number = &contracts->most_share, .min = 0.1, .max = 1, .required = true},
        {0}};
    const IniRule rules[] = {{"terms", terms, .required = true},
                             {"contract", .required = true, .repeats = true, .read = read_order},
                             {0}};
    SCOPED char *path = paths_shipped("large-contracts.ini");
    if (!ini_read(path, rules, &(LargeOrderReader){contracts, sites}, error)) return false;
    if (contracts->open_count >= contracts->order_count)
        return error_set(error, "%s: there must be more contracts than are open at once", path);
    for (; contracts->next < contracts->open_count; contracts->next++)
        contracts->open[contracts->next].order = contracts->next;
    return true;
}

static bool is_open(const LargeContracts *contracts, int order) {
    for (int i = 0; i < contracts->open_count; i++)
        if (contracts->open[i].order == order) return true;
    return false;
}

void large_contracts_replace(LargeContracts *contracts, LargeContract *contract) {
    while (is_open(contracts, contracts->next))
        contracts->next = (contracts->next + 1) % contracts->order_count;
    contract->order = contracts->next;
    contract->part_count = 0;
}

void large_contracts_describe(Archive archive, LargeContracts *contracts) {
    const NameTable orders = NAME_TABLE(contracts->orders, contracts->order_count);
    archive_name(archive, "next", &contracts->next, orders);
    if (contracts->next == NONE) contracts->next = 0;
    int count = contracts->open_count;
    Archive list = archive_list(archive, "open", &count, LARGE_OPEN_MAX);
    for (int i = 0; i < count && i < contracts->open_count; i++) {
        LargeContract *contract = &contracts->open[i];
        const Archive item = archive_item(&list);
        archive_name(item, "name", &contract->order, orders);
        Archive parts = archive_list(item, "parts", &contract->part_count, CONTRIBUTOR_MAX);
        for (Contribution *part = contract->parts; part < contract->parts + contract->part_count; part++) {
            const Archive fields = archive_item(&parts);
            archive_text(fields, "pilot", part->pilot, sizeof part->pilot);
            archive_number(fields, "kg", &part->kg, 0, 1e6);
        }
        if (contract->order == NONE) large_contracts_replace(contracts, contract);
    }
}

double large_contract_delivered_kg(const LargeContract *contract, const char *pilot) {
    double kg = 0;
    for (const Contribution *part = contract->parts; part < contract->parts + contract->part_count; part++)
        if (!pilot || !strcmp(pilot, part->pilot)) kg += part->kg;
    return kg;
}

double large_contracts_deliver(LargeContracts *contracts, LargeContract *contract, const char *pilot,
                               double kg) {
    const double whole_kg = contracts->orders[contract->order].kg;
    kg = fmin(kg, fmin(whole_kg - large_contract_delivered_kg(contract, NULL),
                       whole_kg * contracts->most_share - large_contract_delivered_kg(contract, pilot)));
    int index = 0;
    while (index < contract->part_count && strcmp(pilot, contract->parts[index].pilot) != 0) index++;
    if (kg < ROUNDING_KG || index == CONTRIBUTOR_MAX) return 0;
    Contribution *part = &contract->parts[index];
    if (index == contract->part_count) {
        contract->part_count++;
        *part = (Contribution){0};
        snprintf(part->pilot, sizeof part->pilot, "%s", pilot);
    }
    part->kg += kg;
    return kg;
}

bool large_contracts_is_filled(const LargeContracts *contracts, const LargeContract *contract) {
    return large_contract_delivered_kg(contract, NULL) > contracts->orders[contract->order].kg - ROUNDING_KG;
}
