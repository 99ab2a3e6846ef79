/* A fixed amount of work, shared among the ranks. Prints the number of nodes and the seconds that it took. */
#include <mpi.h>
#include <stdio.h>

#define SLICES 1000000000

int main(int argc, char **argv) {
    int rank, ranks, rank_on_node, first_on_node, nodes;
    double part = 0, pi, start;
    MPI_Comm node;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &rank_on_node);
    first_on_node = rank_on_node == 0;
    MPI_Allreduce(&first_on_node, &nodes, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

    start = MPI_Wtime();
    for (int slice = rank; slice < SLICES; slice += ranks) {
        double x = (slice + 0.5) / SLICES;
        part += 4 / (1 + x * x);
    }
    MPI_Reduce(&part, &pi, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0 && pi / SLICES > 3.1415 && pi / SLICES < 3.1416) {
        printf("%d %.3f\n", nodes, MPI_Wtime() - start);
    }
    MPI_Finalize();
    return 0;
}
