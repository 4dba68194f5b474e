/* Contracts too large for one pilot: a base wants so much cargo delivered, and shares out a sum when it has
 * it. data/large-contracts.ini lists them, and they come round in its order. */
#pragma once

#include "base/archive.h"
#include "sim/sites/sites.h"

enum { LARGE_CONTRACT_MAX = 32, LARGE_OPEN_MAX = 6, CONTRIBUTOR_MAX = 64 };

typedef struct {
    char name[NAME_SIZE], about[SENTENCE_SIZE];
    int base;
    double kg, pay;
} LargeOrder;

typedef struct {
    char pilot[NAME_SIZE];
    double kg;
} Contribution;

typedef struct {
    int order;
    Contribution parts[CONTRIBUTOR_MAX];
    int part_count;
} LargeContract;

typedef struct {
    LargeOrder orders[LARGE_CONTRACT_MAX];
    int order_count;
    double most_share; /* of a contract, that one pilot's deliveries count for */
    LargeContract open[LARGE_OPEN_MAX];
    int open_count;
    int next; /* order to be opened */
} LargeContracts;

/* With the first few open. */
bool large_contracts_load(LargeContracts *contracts, const Sites *sites, Error *error);
/* Their progress. */
void large_contracts_describe(Archive archive, LargeContracts *contracts);

/* With NULL, by all pilots. */
double large_contract_delivered_kg(const LargeContract *contract, const char *pilot);
/* Counts a delivery toward an open one, and returns how much of it counted. */
double large_contracts_deliver(LargeContracts *contracts, LargeContract *contract, const char *pilot,
                               double kg);
bool large_contracts_is_filled(const LargeContracts *contracts, const LargeContract *contract);
/* Opens the next in its place. */
void large_contracts_replace(LargeContracts *contracts, LargeContract *contract);
